import {
  Game,
  GameRecord,
  type BitplyError,
  type GameNode,
  type State,
  type Status,
} from "../js/index.js";
import { Board } from "./board.js";
import { Counting } from "./counting.js";
import { create, find, messageOf } from "./dom.js";
import { Movetext } from "./movetext.js";
import { askPromotion } from "./promotion.js";
import { Shelf } from "./shelf.js";
import { endOfLine, isInVariation, sibling } from "./steps.js";

const DRAWS: Partial<Record<Status, string>> = {
  stalemate: "stalemate",
  insufficient_material: "insufficient material",
  seventy_five_moves: "the 75-move rule",
};

const say = (id: string, text: string): void => find(id, HTMLElement).replaceChildren(text);
const fen = find("fen", HTMLTextAreaElement);
const chess960 = find("chess960", HTMLInputElement);
const comment = find("comment", HTMLTextAreaElement);
const chooser = find("games", HTMLSelectElement);

const shelf = new Shelf();
const board = new Board(find("board", HTMLElement), stateAt(shelf.node), move);
const movetext = new Movetext(go);
const counting = new Counting(stateAt(shelf.node));
/** False while the browser holds something that could not be read, which must not be overwritten. */
let mayStore = true;

/** Analysis may go on past a draw by rule, so only the status line asks for those. */
function stateAt(node: GameNode, automaticDraws = false): State {
  const position = node.position();
  const game = new Game(position.fen(), { chess960: position.isChess960(), automaticDraws });
  const state = game.state();
  position.free();
  game.free();
  return state;
}

async function move(from: string, to: string): Promise<void> {
  const state = stateAt(shelf.node);
  let promotion: string | undefined;
  if (state.legal.some((move) => move.promotion && move.uci.startsWith(from + to))) {
    board.show(state, shelf.node.move);
    promotion = await askPromotion(state.turn);
    board.focus(promotion ? to : from);
    if (!promotion) return;
  }
  try {
    const known = shelf.node.children;
    const child = shelf.node.add({ from, to, promotion });
    if (known.includes(child)) go(child);
    else showEdit(child);
  } catch (error) {
    board.show(state, shelf.node.move, (error as BitplyError).culprit);
    say("refusal", `${messageOf(error)}.`);
  }
}

function go(node: GameNode | null | undefined): void {
  if (!node) return;
  shelf.node = node;
  const state = stateAt(node);
  board.show(state, node.move);
  movetext.mark(node);
  counting.show(state);
  say("status", describe(stateAt(node, true)));
  say("refusal", "");
  say("bad-fen", "");
  fen.value = state.fen;
  chess960.checked = state.chess960;
  comment.value = node.comment;
  enable(["first", "undo", "delete"], node.parent !== null);
  enable(["redo", "last"], node.children.length > 0);
  enable(["promote"], isInVariation(node));
  store();
}

function showEdit(node: GameNode): void {
  shelf.markEdited();
  movetext.draw(shelf.record.root);
  go(node);
}

function showGames(): void {
  const options = shelf.records.map(({ tags, result }, index) => {
    const name = `${index + 1}. ${tags.White ?? "?"} – ${tags.Black ?? "?"}, ${result}`;
    return create("option", {}, name);
  });
  chooser.replaceChildren(...options);
  showGame();
}

function showGame(): void {
  chooser.selectedIndex = shelf.records.indexOf(shelf.record);
  say("warnings", shelf.record.warnings.join("; "));
  movetext.draw(shelf.record.root);
  go(shelf.node);
}

function store(): void {
  try {
    if (mayStore) shelf.store(board.isFlipped);
  } catch {
    say("refusal", "The browser cannot keep this game. Download it before you leave.");
  }
}

/** A button that is really disabled would drop the keyboard's focus. */
function enable(ids: string[], isEnabled: boolean): void {
  for (const id of ids) find(id, HTMLElement).ariaDisabled = String(!isEnabled);
}

function describe({ status, turn, winner }: State): string {
  if (winner) return `${winner} wins by ${status}`;
  if (DRAWS[status]) return `Draw by ${DRAWS[status]}`;
  return `${turn} to move${status === "check" ? ", in check" : ""}`;
}

function start(text?: string, isChess960 = false): void {
  try {
    shelf.open([new GameRecord(text, { chess960: isChess960 })]);
    showGames();
  } catch (error) {
    say("bad-fen", messageOf(error));
  }
}

function openPgn(source: string): void {
  const [first, ...others] = shelf.read(source);
  showGames();
  say("bad-pgn", (first ?? "") + (others.length > 0 ? `; and ${others.length} more` : ""));
}

function download(): void {
  const file = new Blob([String(shelf.record)], { type: "application/x-chess-pgn" });
  const link = create("a", { href: URL.createObjectURL(file), download: "game.pgn" });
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
  flip: () => (board.flip(), store()),
  promote: () => (shelf.node.promote(), showEdit(shelf.node)),
  delete: () => {
    const parent = shelf.node.parent ?? shelf.node;
    shelf.node.remove();
    showEdit(parent);
  },
  new: () => start(),
  close: () => (shelf.close(), showGames()),
  load: () => openPgn(find("pgn", HTMLTextAreaElement).value),
  download,
};

for (const [id, act] of Object.entries(BUTTONS)) {
  const button = find(id, HTMLButtonElement);
  button.onclick = (): void => void (button.ariaDisabled === "true" || act());
}
document.onkeydown = (event): void => {
  const isTyping = (event.target as Element).closest("input, textarea, select, dialog");
  const act = KEYS[event.key];
  // Up and Down still scroll the page, unless there is a variation to step to.
  const hasNowhereToGo =
    /Up|Down/.test(event.key) && !sibling(shelf.node, -1) && !sibling(shelf.node, 1);
  if (!act || isTyping || hasNowhereToGo || event.altKey || event.metaKey) return;
  event.preventDefault();
  act();
};
comment.oninput = (): void => {
  shelf.node.comment = comment.value;
  shelf.markEdited();
  movetext.draw(shelf.record.root);
  movetext.mark(shelf.node);
  store();
};
chooser.onchange = (): void => {
  shelf.choose(shelf.records[chooser.selectedIndex] ?? shelf.record);
  showGame();
};
const picker = find("file", HTMLInputElement);
const encoding = find("encoding", HTMLSelectElement);
// Choosing the same file again must read it again.
picker.onclick = (): void => void (picker.value = "");
picker.onchange = encoding.onchange = (): void => {
  const [file] = picker.files ?? [];
  const reader = new FileReader();
  reader.onerror = (): void => say("bad-pgn", messageOf(reader.error));
  reader.onload = (): void => {
    const text = reader.result as string;
    openPgn(text);
    if (text.includes("\ufffd"))
      say("warnings", "Some letters are lost: choose the file's encoding.");
  };
  if (file) reader.readAsText(file, encoding.value);
};
find("position", HTMLFormElement).onsubmit = (event): void => {
  event.preventDefault();
  start(fen.value, chess960.checked);
};
fen.onkeydown = (event): void => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  fen.form?.requestSubmit();
};

try {
  if (shelf.restore()) board.flip();
} catch (error) {
  mayStore = false;
  say("bad-pgn", `The stored game cannot be opened, so nothing new is kept: ${messageOf(error)}`);
}
showGames();
