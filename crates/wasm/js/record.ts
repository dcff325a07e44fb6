import { RecordHandle, RecordReader } from "./bitply.js";
import type {
  BitplyError,
  Evaluation,
  Game,
  Move,
  MoveInput,
  Position,
  PositionOptions,
} from "./bitply.js";

export interface PgnOptions {
  /** The letters for king, queen, rook, bishop and knight, such as `"KDTLS"`. */
  pieces?: string;
  /** Makes a warning an error. */
  strict?: boolean;
  /** Keeps the main line of a game whose only fault is in a variation. */
  lenient?: boolean;
  /** Is given the error of each bad game, which is then skipped. */
  onError?: (error: BitplyError) => void;
}

/** Gives each node of a record one object, so that nodes can be compared and kept in maps. */
class Tree {
  private readonly nodes: GameNode[] = [];

  constructor(readonly handle: RecordHandle) {}

  node(number: number): GameNode {
    return (this.nodes[number] ??= new GameNode(this, number));
  }
}

/** A position in a record's tree, with the move that led to it. Changing it changes the record. */
export class GameNode {
  /** @internal */
  constructor(
    /** @internal */
    private readonly tree: Tree,
    /** @internal */
    private readonly number: number,
  ) {}

  /** The node before this one's move. The root has none. */
  get parent(): GameNode | null {
    const parent = this.tree.handle.parent(this.number);
    return parent === undefined ? null : this.tree.node(parent);
  }

  /** The nodes after one more move: the main line first, and then the variations. */
  get children(): readonly GameNode[] {
    return Array.from(this.tree.handle.children(this.number), (child) => this.tree.node(child));
  }

  /** The move that led here. The root has none. */
  get move(): Move | null {
    return this.tree.handle.played(this.number);
  }

  /** The comments after the move as one text, commands such as `[%clk 0:03:00]` included. */
  get comment(): string {
    return this.tree.handle.comment(this.number);
  }

  set comment(text: string) {
    this.tree.handle.set_comment(this.number, text);
  }

  /** The comment before the first move of a variation. */
  get startingComment(): string {
    return this.tree.handle.starting_comment(this.number);
  }

  /** The numeric annotation glyphs: 1 for `!`, 2 for `?` and so on. Assign to change them. */
  get nags(): readonly number[] {
    return Object.freeze(Array.from(this.tree.handle.nags(this.number)));
  }

  set nags(nags: readonly number[]) {
    this.tree.handle.set_nags(this.number, nags);
  }

  /** The mover's seconds left, from `[%clk 0:03:00]` in the comment. */
  get clock(): number | null {
    return this.tree.handle.clock(this.number) ?? null;
  }

  /** An engine's view, from `[%eval 0.17]` or `[%eval #-3]` in the comment. */
  get evaluation(): Evaluation | null {
    return this.tree.handle.evaluation(this.number);
  }

  /** A copy of the position after the move. */
  position(): Position {
    return this.tree.handle.position(this.number);
  }

  /** The child after a move. If there is none yet, it is added last. */
  add(move: MoveInput): GameNode {
    return this.tree.node(this.tree.handle.add(this.number, move));
  }

  /** Makes the variation that holds this node the first at the place where it branches off. */
  promote(): void {
    this.tree.handle.promote(this.number);
  }

  /** Removes this node and all that follows it. */
  remove(): void {
    this.tree.handle.remove(this.number);
  }
}

type Tags = Partial<Record<string, string>>;

/** A plain object whose changes are made in the record, which may refuse them. */
function liveTags(handle: RecordHandle): Tags {
  const tags: Tags = {};
  const refresh = (): true => {
    for (const name of Object.keys(tags)) Reflect.deleteProperty(tags, name);
    const texts = handle.tags();
    for (let index = 0; index < texts.length; index += 2) {
      const name = texts[index] ?? "";
      // Not an assignment, since a tag may be named __proto__.
      const field = {
        value: texts[index + 1],
        enumerable: true,
        configurable: true,
        writable: true,
      };
      if (!Object.hasOwn(tags, name)) Object.defineProperty(tags, name, field);
    }
    return true;
  };
  refresh();
  return new Proxy(tags, {
    set(_, name, value): boolean {
      handle.set_tag(String(name), value);
      return refresh();
    },
    deleteProperty(_, name): boolean {
      handle.remove_tag(String(name));
      return refresh();
    },
  });
}

/** One game of PGN: tags, and a tree of moves with their annotations. */
export class GameRecord {
  /** @internal */
  private readonly tree: Tree;
  /** @internal */
  private knownTags: Tags | undefined;

  /** A game with no moves, from a position or a FEN. The default is the start position. */
  constructor(start?: Position | string, options?: PositionOptions) {
    const given: unknown = start;
    this.tree = new Tree(given instanceof RecordHandle ? given : new RecordHandle(start, options));
  }

  /** Each tag's name and value, in their order. Changing this object changes the record. */
  get tags(): Tags {
    return (this.knownTags ??= liveTags(this.tree.handle));
  }

  /** The node before the first move. */
  get root(): GameNode {
    return this.tree.node(this.tree.handle.root());
  }

  /** It follows the `Result` tag. */
  get result(): "1-0" | "0-1" | "1/2-1/2" | "*" {
    return this.tree.handle.result() as GameRecord["result"];
  }

  /** What was wrong with the game although it could be read, each with its line. */
  get warnings(): string[] {
    return this.tree.handle.warnings();
  }

  /** The moves that were played, without variations. */
  mainLine(): Move[] {
    const moves: Move[] = [];
    for (let [node] = this.root.children; node; [node] = node.children)
      moves.push(node.move as Move);
    return moves;
  }

  /** The main line as a refereed game. Without automatic draws, it may go on past one. */
  toGame(options?: { automaticDraws?: boolean }): Game {
    return this.tree.handle.to_game(options);
  }

  /** The game as PGN, with nothing lost. */
  toString(): string {
    return this.tree.handle.pgn();
  }

  /** Gives the memory back now, and not when the record is collected. */
  free(): void {
    this.tree.handle.free();
  }
}

/**
 * The games of a text, each read when it is asked for. A bad game throws, or is
 * handed to `onError`. Either way the next can still be read.
 */
export function readPgn(text: string, options?: PgnOptions): IterableIterator<GameRecord> {
  let reader: RecordReader | undefined = new RecordReader(text, options);
  return {
    [Symbol.iterator](): IterableIterator<GameRecord> {
      return this;
    },
    next(): IteratorResult<GameRecord> {
      while (reader) {
        try {
          const handle = reader.read();
          if (handle) return { done: false, value: Reflect.construct(GameRecord, [handle]) };
          reader.free();
          reader = undefined;
        } catch (error) {
          if (!options?.onError) throw error;
          options.onError(error as BitplyError);
        }
      }
      return { done: true, value: undefined };
    },
  };
}
