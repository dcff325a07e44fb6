import { GameRecord, type BitplyError, type GameNode } from "../js/index.js";
import { Board } from "./board.js";
import { CommentBox } from "./comment.js";
import { Counting } from "./counting.js";
import { create, enable, find, messageOf, refuse, say } from "./dom.js";
import { readText } from "./encoding.js";
import { Movetext } from "./movetext.js";
import { fileName, nameOf } from "./names.js";
import { readGames } from "./opening.js";
import { askPromotion } from "./promotion.js";
import { Saving } from "./saving.js";
import { Shelf, type OpenGame } from "./shelf.js";
import { describeStatus, stateAt } from "./status.js";
import { endOfLine, isInVariation, sibling } from "./steps.js";

const fen = find("fen", HTMLTextAreaElement);
const chess960 = find("chess960", HTMLInputElement);
const chooser = find("games", HTMLSelectElement);
const picker = find("file", HTMLInputElement);

const shelf = new Shelf();
const saving = new Saving(shelf);
const board = new Board(find("board", HTMLElement), stateAt(shelf.node), move);
const movetext = new Movetext(go);
const comment = new CommentBox(editComment);
const counting = new Counting(stateAt(shelf.node));

const label = ({ record, isBlank }: OpenGame, index: number): string =>
  `${index + 1}. ${isBlank ? "New game" : `${nameOf(record.tags)}, ${record.result}`}`;

function save(): void {
  saving.save(board.isFlipped);
  // An edit may have changed the result, and saving may have named the game.
  const index = shelf.games.indexOf(shelf.game);
  chooser.options[index]?.replaceChildren(label(shelf.game, index));
}

async function move(from: string, to: string): Promise<void> {
  const state = stateAt(shelf.node);
  let promotion: string | undefined;
  if (state.legal.some((move) => move.promotion && move.uci.startsWith(from + to))) {
    board.show(state, shelf.node.move);
    promotion = await askPromotion(state.turn);
    board.moveFocus(promotion ? to : from);
    if (!promotion) return;
  }
  try {
    const known = shelf.node.children;
    const child = shelf.node.add({ from, to, promotion });
    if (known.includes(child)) go(child);
    else showEdit(child);
  } catch (error) {
    board.show(state, shelf.node.move, (error as BitplyError).culprit);
    refuse("refusal", `${messageOf(error)}.`);
  }
}

function go(node: GameNode | null | undefined): void {
  if (!node) return;
  shelf.node = node;
  const state = stateAt(node);
  board.show(state, node.move);
  movetext.mark(node);
  comment.show(node);
  counting.show(state);
  say("status", describeStatus(node));
  say("refusal", "");
  say("bad-fen", "");
  fen.value = state.fen;
  chess960.checked = state.chess960;
  enable(["first", "undo", "delete"], node.parent !== null);
  enable(["redo", "last"], node.children.length > 0);
  enable(["promote"], isInVariation(node));
  enable(["undo-delete"], shelf.game.deletions.length > 0);
  enable(["undo-close"], shelf.closed.length > 0);
  save();
}

function markEdited(): void {
  if (shelf.game.isBlank) saving.name(shelf.game);
  shelf.markEdited();
}

function showEdit(node: GameNode): void {
  markEdited();
  shelf.node = node;
  showGame();
}

function editComment(text: string): void {
  shelf.node.comment = text;
  markEdited();
  movetext.draw(shelf.record.root);
  movetext.mark(shelf.node);
  save();
}

function showGames(): void {
  const options = shelf.games.map((game, index) => create("option", {}, label(game, index)));
  chooser.replaceChildren(...options);
  say("notice", "");
  showGame();
}

function showGame(): void {
  chooser.selectedIndex = shelf.games.indexOf(shelf.game);
  say("warnings", shelf.record.warnings.join("; "));
  movetext.draw(shelf.record.root);
  go(shelf.node);
}

function open(records: GameRecord[], source?: string): void {
  if (records.length === 0) return;
  shelf.open(records, source);
  saving.setDropped(0);
  showGames();
}

/** A position that is set up counts as an edit, so it is kept. */
function setUp(): void {
  try {
    shelf.start(new GameRecord(fen.value, { chess960: chess960.checked }));
  } catch (error) {
    return refuse("bad-fen", messageOf(error));
  }
  saving.name(shelf.game);
  shelf.markEdited();
  showGames();
}

async function openFile(file: File): Promise<void> {
  try {
    const text = await readText(file);
    if (text !== undefined) open(readGames(text), file.name);
  } catch (error) {
    find("bad-games", HTMLElement).replaceChildren();
    refuse("bad-pgn", `${file.name} cannot be read: ${messageOf(error)}`);
  }
}

function undoDelete(): void {
  const place = shelf.undoDelete();
  showGames();
  if (place === "beside") {
    say("notice", "This is the game before the deletion. Your later edits are in the other copy.");
  }
}

function download(): void {
  const file = new Blob([String(shelf.record)], { type: "application/x-chess-pgn" });
  const link = create("a", { href: URL.createObjectURL(file), download: fileName(shelf.record) });
  link.click();
  URL.revokeObjectURL(link.href);
}

const KEYS: Partial<Record<string, () => void>> = {
  ArrowLeft: () => go(shelf.node.parent),
  ArrowRight: () => go(shelf.node.children[0]),
  ArrowUp: () => go(sibling(shelf.node, -1)),
  ArrowDown: () => go(sibling(shelf.node, 1)),
};
const BUTTONS: Record<string, () => void> = {
  first: () => go(shelf.record.root),
  undo: () => go(shelf.node.parent),
  redo: () => go(shelf.node.children[0]),
  last: () => go(endOfLine(shelf.node)),
  flip: () => (board.flip(), save()),
  promote: () => (shelf.node.promote(), showEdit(shelf.node)),
  delete: () => (shelf.deleteMove(), showGame()),
  "undo-delete": undoDelete,
  new: () => (shelf.start(), saving.setDropped(0), showGames()),
  close: () => (shelf.close(), showGames()),
  "undo-close": () => (shelf.undoClose(), showGames()),
  load: () => open(readGames(find("pgn", HTMLTextAreaElement).value)),
  download,
};
/** These act once for a double click, or for a key that is held down. */
const DESTRUCTIVE = ["delete", "close"];

for (const [id, act] of Object.entries(BUTTONS)) {
  const button = find(id, HTMLButtonElement);
  const actsOnce = DESTRUCTIVE.includes(id);
  button.onclick = (event): void => {
    if (button.ariaDisabled !== "true" && !(actsOnce && event.detail > 1)) act();
  };
  button.onkeydown = (event): void => {
    if (actsOnce && event.repeat && event.key === "Enter") event.preventDefault();
  };
}
document.onkeydown = (event): void => {
  if (event.key === "Escape") board.clearSelection();
  const hasOwnKeys = (event.target as Element).closest("input, textarea, select, dialog, #board");
  const act = KEYS[event.key];
  // Up and Down still scroll the page, unless there is a variation to step to.
  const hasNowhereToGo =
    /Up|Down/.test(event.key) && !sibling(shelf.node, -1) && !sibling(shelf.node, 1);
  if (!act || hasOwnKeys || hasNowhereToGo || event.altKey || event.metaKey) return;
  event.preventDefault();
  act();
};
chooser.onchange = (): void => {
  shelf.choose(shelf.games[chooser.selectedIndex] ?? shelf.game);
  say("notice", "");
  showGame();
};
// Choosing the same file again must read it again.
picker.onclick = (): void => void (picker.value = "");
picker.onchange = (): void => {
  const [file] = picker.files ?? [];
  if (file) void openFile(file);
};
find("position", HTMLFormElement).onsubmit = (event): void => {
  event.preventDefault();
  setUp();
};
fen.onkeydown = (event): void => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  fen.form?.requestSubmit();
};

if (saving.restore()) board.flip();
showGames();
