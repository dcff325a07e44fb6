import type { State } from "../js/index.js";
import { find } from "./dom.js";
import type { Answer, Question } from "./worker.js";

const INVITATION = "Counts the move sequences from this position.";

const identity = ({ fen, chess960 }: State): string => `${fen} ${chess960}`;

/** Counts in a worker, so that the board stays alive and a count can be stopped. */
export class Counting {
  private readonly button = find("count", HTMLButtonElement);
  private readonly output = find("nodes", HTMLOutputElement);
  private worker: Worker | undefined;
  /** What is said of a position. It is shown only while that one is on the board. */
  private report = { position: "", text: "" };

  constructor(private state: State) {
    find("perft", HTMLFormElement).onsubmit = (event): void => {
      event.preventDefault();
      if (!this.worker) return this.start();
      this.report.position = identity(this.state);
      this.finish("Stopped. The count did not finish, so there is no result.");
    };
  }

  show(state: State): void {
    this.state = state;
    const other = this.worker ? "Still counting an earlier position…" : INVITATION;
    this.output.value = this.report.position === identity(state) ? this.report.text : other;
    this.button.textContent = this.worker ? "Stop" : "Count";
    // Stopping needs no depth, so an invalid one must not hold the form back.
    this.button.formNoValidate = this.worker !== undefined;
  }

  private start(): void {
    const { fen, chess960 } = this.state;
    const depth = find("depth", HTMLInputElement).valueAsNumber;
    this.worker = new Worker("worker.js", { type: "module" });
    this.worker.onerror = (): void => this.finish("The count could not be started.");
    this.worker.onmessage = ({ data }: MessageEvent<Answer>): void => {
      if ("error" in data) return this.finish(data.error);
      const nodes = data.nodes.toLocaleString("en");
      this.finish(`${nodes} nodes at depth ${depth}, in ${data.seconds.toFixed(2)} s`);
    };
    this.worker.postMessage({ depth, fen, chess960 } satisfies Question);
    this.report = { position: identity(this.state), text: "Counting…" };
    this.show(this.state);
  }

  private finish(text: string): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.report.text = text;
    this.show(this.state);
  }
}
