import type { ListedMove, PieceLetter, Square } from "./bitply.js";

/** A move's own data, without the methods. */
export type MoveData = Omit<ListedMove, `is${string}`>;

/** A move, as chess.js gives it. */
export class Listed implements ListedMove {
  declare color: "w" | "b";
  declare from: Square;
  declare to: Square;
  declare piece: PieceLetter;
  declare captured?: PieceLetter;
  declare promotion?: PieceLetter;
  declare flags: string;
  declare san: string;
  declare lan: string;
  declare before: string;
  declare after: string;

  constructor(data: MoveData) {
    this.color = data.color;
    this.from = data.from;
    this.to = data.to;
    this.piece = data.piece;
    this.captured = data.captured;
    this.promotion = data.promotion;
    this.flags = data.flags;
    this.san = data.san;
    this.lan = data.lan;
    this.before = data.before;
    this.after = data.after;
  }

  isCapture(): boolean {
    return this.flags.includes("c");
  }
  isPromotion(): boolean {
    return this.flags.includes("p");
  }
  isEnPassant(): boolean {
    return this.flags.includes("e");
  }
  isKingsideCastle(): boolean {
    return this.flags.includes("k");
  }
  isQueensideCastle(): boolean {
    return this.flags.includes("q");
  }
  isBigPawn(): boolean {
    return this.flags.includes("b");
  }
}
