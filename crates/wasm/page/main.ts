import { Game, type BitplyError, type Move, type State, type Status } from "../js/browser.js";
import { Board } from "./board.js";
import { setUpCounting } from "./counting.js";
import { create, find, messageOf } from "./dom.js";
import { drawPiece } from "./pieces.js";

const DRAWS: Partial<Record<Status, string>> = {
  stalemate: "stalemate",
  insufficient_material: "insufficient material",
  seventy_five_moves: "the 75-move rule",
  fivefold_repetition: "fivefold repetition",
  draw_claimed: "claim",
};

const button = (id: string): HTMLButtonElement => find(id, HTMLButtonElement);
const say = (id: string, text: string): void => find(id, HTMLElement).replaceChildren(text);
const fen = find("fen", HTMLTextAreaElement);
const chess960 = find("chess960", HTMLInputElement);

let game = new Game();
const board = new Board(find("board", HTMLElement), game.state(), move);

function move(from: string, to: string): void {
  const choices = game.state().legal.filter((move) => move.uci.startsWith(from + to));
  if (choices.length > 1) askPromotion(choices);
  else attempt(() => game.play(from + to));
}

function askPromotion(choices: Move[]): void {
  const dialog = find("promotion", HTMLDialogElement);
  const buttons = [..."qrbn"].map((letter) => {
    const choice = choices.find((move) => move.uci[4] === letter);
    const piece = drawPiece(game.state().turn === "white" ? letter.toUpperCase() : letter);
    const onclick = (): void => attempt(() => game.play(choice?.uci ?? ""));
    return create("button", { ariaLabel: choice?.promotion ?? null, onclick }, piece);
  });
  dialog.firstElementChild?.replaceChildren(...buttons);
  dialog.onpointerdown = (event): void => void (event.target === dialog && dialog.close());
  board.show(game.state());
  // The click that ends a tap must not land on a choice.
  setTimeout(() => dialog.showModal(), 50);
}

function attempt(change: () => State): void {
  try {
    show(change());
  } catch (error) {
    board.show(game.state(), (error as BitplyError).culprit);
    say("refusal", `${messageOf(error)}.`);
  }
}

function show(state: State): void {
  board.show(state);
  listMoves(state);
  say("status", describe(state));
  say("refusal", "");
  say("bad-fen", "");
  fen.value = state.fen;
  chess960.checked = state.chess960;
  button("undo").disabled = state.history.length === 0 && state.status !== "draw_claimed";
  button("redo").disabled = !state.can_redo;
  button("claim").hidden = state.claimable.length === 0;
}

function describe({ status, turn, winner }: State): string {
  if (winner) return `${winner} wins by ${status}`;
  if (DRAWS[status]) return `Draw by ${DRAWS[status]}`;
  return `${turn} to move${status === "check" ? ", in check" : ""}`;
}

function listMoves({ fen, history, turn }: State): void {
  const list = find("moves", HTMLOListElement);
  const ply = 2 * Number(fen.split(" ")[5]) + (turn === "black" ? 1 : 0) - history.length;
  const names = history.map((move) => move.san);
  if (ply % 2 === 1 && names.length > 0) names.unshift("…");
  list.start = Math.floor(ply / 2);
  list.replaceChildren();
  names.forEach((name, index) => {
    if (index % 2 === 0) list.append(create("li"));
    list.lastElementChild?.append(create("span", {}, name));
  });
  list.scrollTop = list.scrollHeight;
}

function start(text?: string, isChess960 = false): void {
  try {
    const next = new Game(text, { chess960: isChess960 });
    game.free();
    game = next;
    show(game.state());
  } catch (error) {
    say("bad-fen", messageOf(error));
  }
}

button("undo").onclick = (): void => attempt(() => game.undo());
button("redo").onclick = (): void => attempt(() => game.redo());
button("claim").onclick = (): void => attempt(() => game.claimDraw());
button("flip").onclick = (): void => board.flip();
button("new").onclick = (): void => start();
find("position", HTMLFormElement).onsubmit = (event): void => {
  event.preventDefault();
  start(fen.value, chess960.checked);
};
fen.onkeydown = (event): void => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  fen.form?.requestSubmit();
};
setUpCounting(() => game.state());
show(game.state());
