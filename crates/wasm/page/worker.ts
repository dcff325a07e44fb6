import { perft } from "../js/index.js";
import { messageOf } from "./dom.js";

export type Question = { depth: number; fen: string; chess960: boolean };
export type Answer = { nodes: bigint; seconds: number } | { error: string };

onmessage = ({ data: { depth, fen, chess960 } }: MessageEvent<Question>): void => {
  try {
    const started = performance.now();
    const nodes = perft(depth, fen, { chess960 });
    postMessage({ nodes, seconds: (performance.now() - started) / 1000 } satisfies Answer);
  } catch (error) {
    postMessage({ error: messageOf(error) } satisfies Answer);
  }
};
