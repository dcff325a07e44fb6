import type { GameNode } from "../js/index.js";
import { withoutCommands } from "./comment.js";
import { create, find } from "./dom.js";
import { glyphText } from "./glyphs.js";

/** Variations that are nested deeper are indented no further. */
const DEEPEST_INDENT = 4;

/** A line that is still to be drawn. `isVariation` says that its first move has been passed over. */
type Line = { first: GameNode; ply: number; depth: number; isVariation: boolean };

/** The whole game as text, with a button for each move. */
export class Movetext {
  private readonly element = find("moves", HTMLElement);
  private readonly buttons = new Map<GameNode, HTMLButtonElement>();

  constructor(private readonly onChoose: (node: GameNode) => void) {}

  /** A list of what remains stands in for recursion, so that no depth overflows the stack. */
  draw(root: GameNode): void {
    const hadFocus = this.element.contains(document.activeElement);
    this.buttons.clear();
    this.element.replaceChildren(...remark(root.comment));
    const [first] = root.children;
    const lines: Line[] = first
      ? [{ first, ply: firstPly(root), depth: 0, isVariation: false }]
      : [];
    for (let line = lines.pop(); line; line = lines.pop()) {
      for (const next of this.drawLine(line).reverse()) lines.push(next);
    }
    if (hadFocus) this.element.focus();
  }

  mark(current: GameNode): void {
    const hadFocus = this.element.contains(document.activeElement);
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const button = this.buttons.get(current);
    button?.setAttribute("aria-current", "true");
    if (hadFocus) (button ?? this.element).focus({ preventScroll: true });
    // Only the list scrolls, so that the board stays in view.
    this.element.scrollTop = (button?.offsetTop ?? 0) - this.element.clientHeight / 2;
  }

  /** Draws up to the first move that has variations, and returns those and the rest of the line. */
  private drawLine({ first, ply, depth, isVariation }: Line): Line[] {
    const paragraph = create("p", { className: `depth-${Math.min(depth, DEEPEST_INDENT)}` });
    this.element.append(paragraph);
    for (let node: GameNode | undefined = first; node; [node] = node.children, ply++) {
      const number = ply % 2 === 0 ? `${ply / 2}. ` : node === first ? `${(ply - 1) / 2}… ` : "";
      paragraph.append(...remark(node.startingComment), this.button(node, number), " ");
      paragraph.append(...remark(node.comment));
      const others = node === first && isVariation ? [] : (node.parent?.children.slice(1) ?? []);
      if (others.length === 0) continue;
      const rest = node.children.slice(0, 1);
      return [
        ...others.map((first) => ({ first, ply, depth: depth + 1, isVariation: true })),
        ...rest.map((first) => ({ first, ply: ply + 1, depth, isVariation: false })),
      ];
    }
    return [];
  }

  private button(node: GameNode, number: string): HTMLButtonElement {
    const name = create("span", {}, node.move?.san ?? "");
    // The arrow keys move through the list, so it is one stop for Tab.
    const properties = { tabIndex: -1, onclick: (): void => this.onChoose(node) };
    const button = create("button", properties, number, name, glyphText(node.nags));
    this.buttons.set(node, button);
    return button;
  }
}

/** Twice the move number, and 1 more for Black. */
function firstPly(root: GameNode): number {
  const [, turn, , , , number] = root.position().fen().split(" ");
  return 2 * Number(number) + (turn === "b" ? 1 : 0);
}

/** A comment without its commands, which would drown the moves. */
function remark(comment: string): (HTMLElement | string)[] {
  const words = withoutCommands(comment);
  return words ? [create("i", {}, words), " "] : [];
}
