// Asks the package how the game stands at a node, and puts the answer in words.

import { Game, type GameNode, type State, type Status } from "../js/index.js";

const DRAWS: Partial<Record<Status, string>> = {
  stalemate: "stalemate",
  insufficient_material: "insufficient material",
  seventy_five_moves: "the 75-move rule",
  fivefold_repetition: "fivefold repetition",
};
const CLAIMS = { threefold_repetition: "threefold repetition", fifty_moves: "the 50-move rule" };

/** The position alone, with its legal moves. Analysis may go on past a draw by rule. */
export function stateAt(node: GameNode): State {
  const position = node.position();
  const options = { chess960: position.isChess960(), automaticDraws: false };
  return new Game(position.fen(), options).state();
}

export function describeStatus(node: GameNode): string {
  const { status, turn, winner, claimable } = new Game(node.position()).state();
  if (winner) return `${winner} wins by ${status}`;
  if (DRAWS[status]) return `Draw by ${DRAWS[status]}`;
  const toMove = `${turn} to move${status === "check" ? ", in check" : ""}`;
  const grounds = claimable.map((claim) => CLAIMS[claim]).join(" or ");
  return grounds ? `${toMove}. A draw can be claimed by ${grounds}` : toMove;
}
