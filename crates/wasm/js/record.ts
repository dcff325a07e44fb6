import { RecordHandle } from "./bitply.js";
import type {
  Evaluation,
  Game,
  Move,
  MoveInput,
  Position,
  PositionOptions,
  Variant,
} from "./bitply.js";
import { adopt } from "./classes.js";
import { Slot, guarded } from "./memory.js";
import { attach, stateOf } from "./ownership.js";
import { LiveTags } from "./tags.js";

/** A record's state. Each node has one object, so that nodes can be compared and kept in maps. */
class Tree {
  readonly slot: Slot<RecordHandle>;
  tags: LiveTags | undefined;
  private nodes: Map<number, GameNode> | undefined;

  constructor(handle: RecordHandle) {
    this.slot = new Slot(handle, RecordHandle.unpack);
  }

  node(number: number): GameNode {
    const node = (this.nodes ??= new Map<number, GameNode>()).get(number);
    if (node) return node;
    const created = new GameNode(this, number);
    this.nodes.set(number, created);
    return created;
  }

  forget(numbers: Iterable<number>): void {
    for (const number of numbers) this.nodes?.delete(number);
  }

  /** For what depends on the tags. */
  read<T>(action: (handle: RecordHandle) => T): T {
    this.tags?.applyDeletions();
    return this.slot.use(action);
  }

  /** For what may change the main line, and so the tags that describe its end. */
  edit<T>(action: (handle: RecordHandle) => T): T {
    const outcome = this.read(action);
    this.tags?.refresh();
    return outcome;
  }
}

type Place = { tree: Tree; number: number };

const placeOf = (node: GameNode): Place => stateOf(node);
const treeOf = (record: GameRecord): Tree => stateOf(record);

function onNode<T>(node: GameNode, action: (handle: RecordHandle, number: number) => T): T {
  const { tree, number } = placeOf(node);
  return tree.slot.use((handle) => action(handle, number));
}

/** A position in a record's tree, with the move that led to it. Changing it changes the record. */
export class GameNode {
  /** @internal */
  constructor(tree: Tree, number: number) {
    attach(this, { tree, number });
  }

  /** The node before this one's move. The root has none. */
  get parent(): GameNode | null {
    const parent = onNode(this, (handle, number) => handle.parent(number));
    return parent === undefined ? null : placeOf(this).tree.node(parent);
  }

  /** The nodes after one more move: the main line first, and then the variations. */
  get children(): readonly GameNode[] {
    const { tree, number } = placeOf(this);
    return tree.slot.use((handle) => [...handle.children(number)].map((child) => tree.node(child)));
  }

  /** The nodes after this one on its own line: its first child, that node's first child, and so on. */
  mainline(): GameNode[] {
    const { tree, number } = placeOf(this);
    return tree.slot.use((handle) => [...handle.mainline(number)].map((later) => tree.node(later)));
  }

  /** The last node of `mainline()`, or this node if it has no child. */
  end(): GameNode {
    return placeOf(this).tree.node(onNode(this, (handle, number) => handle.end(number)));
  }

  /** The move that led here. The root has none. */
  get move(): Move | null {
    return onNode(this, (handle, number) => handle.played(number));
  }

  /** The comments after the move as one text, commands such as `[%clk 0:03:00]` included. */
  get comment(): string {
    return onNode(this, (handle, number) => handle.comment(number));
  }

  set comment(text: string) {
    onNode(this, (handle, number) => handle.set_comment(number, text));
  }

  /** The comment before the first move of a variation. No other node can be given one. */
  get startingComment(): string {
    return onNode(this, (handle, number) => handle.starting_comment(number));
  }

  set startingComment(text: string) {
    onNode(this, (handle, number) => handle.set_starting_comment(number, text));
  }

  /** The numeric annotation glyphs: 1 for `!`, 2 for `?` and so on. Assign to change them. */
  get nags(): readonly number[] {
    return Object.freeze(Array.from(onNode(this, (handle, number) => handle.nags(number))));
  }

  set nags(nags: readonly number[]) {
    onNode(this, (handle, number) => handle.set_nags(number, nags));
  }

  /** The mover's seconds left, from `[%clk 0:03:00]` in the comment. */
  get clock(): number | null {
    return onNode(this, (handle, number) => handle.clock(number)) ?? null;
  }

  set clock(seconds: number | null) {
    onNode(this, (handle, number) => handle.set_clock(number, seconds));
  }

  /** An engine's view, from `[%eval 0.17]` or `[%eval #-3]` in the comment. */
  get evaluation(): Evaluation | null {
    return onNode(this, (handle, number) => handle.evaluation(number));
  }

  set evaluation(evaluation: Evaluation | null) {
    onNode(this, (handle, number) => handle.set_evaluation(number, evaluation));
  }

  /** A copy of the position after the move. */
  position(): Position {
    return onNode(this, (handle, number) => adopt(handle.position(number)));
  }

  /** The child after a move. If there is none yet, it is added last. */
  add(move: MoveInput): GameNode {
    const { tree, number } = placeOf(this);
    return tree.node(tree.edit((handle) => handle.add(number, move, true)));
  }

  /** Adds a new last child, even if another child has the same move. */
  addVariation(move: MoveInput): GameNode {
    const { tree, number } = placeOf(this);
    return tree.node(tree.edit((handle) => handle.add(number, move, false)));
  }

  /** Makes this node the first of its parent's children. Unlike `promote`, it moves no earlier node. */
  promoteToMain(): void {
    const { tree, number } = placeOf(this);
    tree.edit((handle) => handle.promote_to_main(number));
  }

  /** Makes the variation that holds this node the first at the place where it branches off. */
  promote(): void {
    const { tree, number } = placeOf(this);
    tree.edit((handle) => handle.promote(number));
  }

  /** Removes this node and all that follows it. */
  remove(): void {
    const { tree, number } = placeOf(this);
    tree.forget(tree.edit((handle) => handle.remove(number)));
  }
}

type Tags = Partial<Record<string, string>>;

/** One game of PGN: tags, and a tree of moves with their annotations. */
export class GameRecord {
  /** A game with no moves, from a position or a FEN. The default is the start position. */
  constructor(start?: Position | string, options?: PositionOptions) {
    const given: unknown = start;
    const open = (): RecordHandle =>
      given instanceof RecordHandle ? given : new RecordHandle(start, options);
    guarded(() => attach(this, new Tree(open())));
  }

  /** Each tag's name and value, in their order. Changing this object changes the record. */
  get tags(): Tags {
    const tree = treeOf(this);
    tree.slot.refuseIfGone();
    return (tree.tags ??= new LiveTags(tree.slot)).object;
  }

  /** The node before the first move. */
  get root(): GameNode {
    const tree = treeOf(this);
    return tree.node(tree.slot.use((handle) => handle.root()));
  }

  /** The rules that its `Variant` tag names. */
  get variant(): Variant {
    return treeOf(this).slot.use((handle) => handle.variant()) as Variant;
  }

  /** It follows the `Result` tag. */
  get result(): "1-0" | "0-1" | "1/2-1/2" | "*" {
    return treeOf(this).read((handle) => handle.result()) as GameRecord["result"];
  }

  /** What was wrong with the game although it could be read, each with its line. */
  get warnings(): string[] {
    return treeOf(this).read((handle) => handle.warnings());
  }

  /** The moves that were played, without variations. */
  mainLine(): Move[] {
    return treeOf(this).slot.use((handle) => handle.main_line());
  }

  /** The main line as a refereed game. It may go on past an automatic draw. */
  toGame(options?: { automaticDraws?: boolean }): Game {
    return treeOf(this).read((handle) => adopt(handle.to_game(options)));
  }

  /** The game as PGN, with nothing lost. */
  toString(): string {
    return treeOf(this).read((handle) => handle.pgn());
  }

  /** Gives the memory back now. No program needs to, and the record cannot be used afterwards. */
  free(): void {
    treeOf(this).slot.free();
  }
}
