// The comment of the move on show. Its commands, such as `[%clk 0:03:00]`, are kept out of the text.

import type { Evaluation, GameNode } from "../js/index.js";
import { find, say } from "./dom.js";

const COMMANDS = /\[%[^[\]]*\] ?/g;

export function withoutCommands(comment: string): string {
  return comment.replaceAll(COMMANDS, "").trim();
}

export class CommentBox {
  private readonly element = find("comment", HTMLTextAreaElement);
  private commands: string[] = [];

  /** `onEdit` is given the whole new comment, with the commands that it had. */
  constructor(onEdit: (comment: string) => void) {
    this.element.oninput = (): void =>
      onEdit([...this.commands, this.element.value].filter(Boolean).join(" "));
  }

  show({ comment, clock, evaluation }: GameNode): void {
    this.commands = (comment.match(COMMANDS) ?? []).map((command) => command.trim());
    this.element.value = withoutCommands(comment);
    const readings = [
      clock !== null && `Clock ${clockText(clock)}`,
      evaluation && `Evaluation ${evaluationText(evaluation)}`,
    ];
    say("readings", readings.filter(Boolean).join(" · "));
  }
}

/** Such as `1:30:00`, `2:59` or `0:07.3`. */
function clockText(seconds: number): string {
  const tenths = Math.round(seconds * 10);
  const hours = Math.floor(tenths / 36_000);
  const minutes = Math.floor(tenths / 600) % 60;
  const padded = (number: number): string => (number < 10 ? "0" : "") + number;
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded((tenths % 600) / 10)}`;
}

function evaluationText({ mate, centipawns = 0 }: Evaluation): string {
  if (mate !== undefined) return `#${mate}`;
  return (centipawns > 0 ? "+" : "") + (centipawns / 100).toFixed(2);
}
