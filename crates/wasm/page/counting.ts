import type { State } from "../js/api.js";
import { find } from "./dom.js";
import type { Answer, Question } from "./worker.js";

/** Counts in a worker, so that the board stays alive and a count can be stopped. */
export function setUpCounting(currentState: () => State): void {
  const [button, output] = [find("count", HTMLButtonElement), find("nodes", HTMLOutputElement)];
  let worker: Worker | undefined;

  function finish(text: string): void {
    worker?.terminate();
    worker = undefined;
    button.textContent = "Count";
    output.value = text;
  }

  find("perft", HTMLFormElement).onsubmit = (event): void => {
    event.preventDefault();
    if (worker) return finish("Stopped.");
    const { fen, chess960 } = currentState();
    const depth = find("depth", HTMLInputElement).valueAsNumber;
    worker = new Worker("worker.js", { type: "module" });
    worker.onerror = (): void => finish("The count could not be started.");
    worker.onmessage = ({ data }: MessageEvent<Answer>): void => {
      if ("error" in data) return finish(data.error);
      finish(
        `${data.nodes.toLocaleString("en")} nodes at depth ${depth}, in ${data.seconds.toFixed(2)} s`,
      );
    };
    worker.postMessage({ depth, fen, chess960 } satisfies Question);
    button.textContent = "Stop";
    output.value = "Counting…";
  };
}
