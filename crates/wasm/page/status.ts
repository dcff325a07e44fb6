// Asks the package how the game stands at a node, and puts the answer in words.

import { Game, type GameNode, type State, type Status } from "../js/index.js";

const DRAWS: Partial<Record<Status, string>> = {
  stalemate: "stalemate",
  insufficient_material: "insufficient material",
  seventy_five_moves: "the 75-move rule",
  fivefold_repetition: "fivefold repetition",
};
const CLAIMS = { threefold_repetition: "threefold repetition", fifty_moves: "the 50-move rule" };
const NULL_MOVE = "0000";

function gameAt(node: GameNode, automaticDraws: boolean): Game {
  const position = node.position();
  return new Game(position.fen(), { chess960: position.isChess960(), automaticDraws });
}

/** The position alone, with its legal moves. Analysis may go on past a draw by rule. */
export function stateAt(node: GameNode): State {
  return gameAt(node, false).state();
}

export function describeStatus(node: GameNode): string {
  const { status, turn, winner, fen } = gameAt(node, true).state();
  if (winner) return `${winner} wins by ${status}`;
  if (DRAWS[status]) return `Draw by ${DRAWS[status]}`;

  // No position from before the last capture or pawn move can occur again.
  const halfmoveClock = Number(fen.split(" ")[4]);
  const { claimable } = replay(node, halfmoveClock, false);
  if (claimable.includes("threefold_repetition")) {
    const draw = DRAWS[replay(node, halfmoveClock, true).status];
    if (draw) return `Draw by ${draw}`;
  }
  const toMove = `${turn} to move${status === "check" ? ", in check" : ""}`;
  const grounds = claimable.map((claim) => CLAIMS[claim]).join(" or ");
  return grounds ? `${toMove}. A draw can be claimed by ${grounds}` : toMove;
}

/** Plays the last plies before a node again, from after any null move, or until the game ends. */
function replay(node: GameNode, plies: number, automaticDraws: boolean): State {
  const moves: string[] = [];
  let start = node;
  while (moves.length < plies) {
    const { parent, move } = start;
    if (!parent || !move || move.uci === NULL_MOVE) break;
    moves.push(move.uci);
    start = parent;
  }
  const game = gameAt(start, automaticDraws);
  for (const move of moves.reverse()) {
    if (automaticDraws && DRAWS[game.state().status]) break;
    game.move(move);
  }
  return game.state();
}
