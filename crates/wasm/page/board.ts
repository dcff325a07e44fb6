import type { Move, State } from "../js/index.js";
import { create } from "./dom.js";
import { drawPiece, pieceName } from "./pieces.js";

const DRAG_PIXELS = 5;
/** A pointer that is released this near to its press has only slipped, even onto the next square. */
const SLIP_PIXELS = 12;
/** The files and ranks that each key moves the focus by, as White sees the board. */
const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Draws a state, and turns clicks, keys and drags into pairs of squares. It knows no rules. */
export class Board {
  private readonly cells = new Map<string, HTMLButtonElement>();
  private selected: string | undefined;
  private lastMove: Move | null = null;
  isFlipped = false;

  constructor(
    private readonly element: HTMLElement,
    private state: State,
    private readonly onMove: (from: string, to: string) => void,
  ) {
    for (const rank of "87654321") {
      for (const file of "abcdefgh") {
        const square = file + rank;
        const cell = create("button", { id: square, tabIndex: square === "e2" ? 0 : -1 });
        cell.addEventListener("focus", () => this.makeTabStop(cell));
        cell.addEventListener("keydown", (event) => this.step(square, event));
        cell.addEventListener("pointerdown", (event) => this.press(square, event));
        // A pointer's click is handled on its release, so this is for the keyboard.
        cell.addEventListener("click", (event) => event.detail === 0 && this.choose(square));
        this.cells.set(square, cell);
      }
    }
    element.append(...this.cells.values());
    // A pointer leaves no focus on the board, so the arrow keys go on stepping through the game.
    element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
  }

  show(state: State, lastMove: Move | null, culprit?: string): void {
    this.state = state;
    this.lastMove = lastMove;
    this.selected = undefined;
    const [edgeFile, edgeRank] = this.isFlipped ? "h8" : "a1";
    for (const [square, cell] of this.cells) {
      const [file = "", rank = ""] = square;
      const letter = state.board[square];
      cell.ariaLabel = `${square}, ${pieceName(letter)}`;
      cell.replaceChildren(
        file === edgeFile ? create("small", { className: "rank" }, rank) : "",
        rank === edgeRank ? create("small", { className: "file" }, file) : "",
        letter ? drawPiece(letter) : "",
      );
    }
    this.mark(culprit);
  }

  flip(): void {
    this.isFlipped = !this.isFlipped;
    this.element.append(...[...this.element.children].reverse());
    this.show(this.state, this.lastMove);
  }

  clearSelection(): void {
    this.selected = undefined;
    this.mark();
  }

  /** Does nothing unless the keyboard's focus is on the board. */
  moveFocus(square: string): void {
    if (this.element.contains(document.activeElement)) this.cells.get(square)?.focus();
  }

  /** The board is one stop for Tab: the square that had the focus last. */
  private makeTabStop(stop: HTMLButtonElement): void {
    for (const cell of this.cells.values()) cell.tabIndex = cell === stop ? 0 : -1;
  }

  private step(square: string, event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    const sign = this.isFlipped ? -1 : 1;
    const [file, rank] = [square.charCodeAt(0), square.charCodeAt(1)];
    this.moveFocus(String.fromCharCode(file + sign * arrow[0], rank + sign * arrow[1]));
  }

  private mark(culprit?: string): void {
    const { board, checkers, legal, turn } = this.state;
    const last = this.lastMove;
    const moves = legal.filter((move) => move.from === this.selected);
    for (const [square, { classList }] of this.cells) {
      classList.toggle("dark", (square.charCodeAt(0) + square.charCodeAt(1)) % 2 === 0);
      classList.toggle("last", square === last?.from || square === last?.to);
      classList.toggle("check", checkers.length > 0 && pieceName(board[square]) === `${turn} king`);
      classList.toggle("selected", square === this.selected);
      classList.toggle(
        "target",
        moves.some((move) => move.uci.slice(2, 4) === square),
      );
      classList.toggle("culprit", square === culprit);
    }
  }

  private choose(square: string): void {
    const { selected } = this;
    const side = (at: string): string => pieceName(this.state.board[at]).slice(0, 5);
    const isListed = this.state.legal.some(
      (move) =>
        move.from === selected && (move.uci.slice(2, 4) === square || move.rook_from === square),
    );
    if (selected && (isListed || side(selected) !== side(square))) {
      this.onMove(selected, square);
    } else {
      this.selected = square !== selected && this.state.board[square] ? square : undefined;
      this.mark();
    }
  }

  private press(square: string, press: PointerEvent): void {
    if (press.button !== 0 || !press.isPrimary) return;
    const piece = this.cells.get(square)?.querySelector("svg");
    const gesture = new AbortController();
    const listen = (
      type: "pointermove" | "pointerup" | "pointercancel",
      listener: (event: PointerEvent) => void,
    ): void => window.addEventListener(type, listener, { signal: gesture.signal });
    const end = (): void => {
      gesture.abort();
      piece?.classList.remove("dragged");
      piece?.style.removeProperty("translate");
    };
    const selectedBefore = this.selected;
    let isDrag = false;

    listen("pointermove", (event) => {
      const right = event.clientX - press.clientX;
      const down = event.clientY - press.clientY;
      if (!piece || (!isDrag && Math.hypot(right, down) < DRAG_PIXELS)) return;
      isDrag = true;
      this.selected = square;
      this.mark();
      piece.classList.add("dragged");
      piece.style.translate = `${right}px ${down}px`;
    });
    listen("pointercancel", end);
    listen("pointerup", (event) => {
      end();
      const target = document
        .elementFromPoint(event.clientX, event.clientY)
        ?.closest("#board button")?.id;
      const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      if (!isDrag || target === square || distance < SLIP_PIXELS) {
        this.selected = selectedBefore;
        this.choose(square);
      } else if (target) {
        this.onMove(square, target);
      }
    });
  }
}
