export function find<T extends HTMLElement>(id: string, kind: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** The package's advice names options that a program can pass, and the page does not have. */
const ADVICE = / \(pass .*\)$|; choose th(at|e) variant.*$/;

export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(ADVICE, "");
}

/** Leaves a text that is already there alone, so that a screen reader does not repeat it. */
export function say(id: string, text: string): void {
  const element = find(id, HTMLElement);
  if (element.textContent !== text) element.replaceChildren(text);
}

/** Scrolls only if the element is off the screen. */
export function reveal(id: string): void {
  find(id, HTMLElement).scrollIntoView({ block: "nearest" });
}

/** Says why something was not done, where the user can see it. */
export function refuse(id: string, text: string): void {
  say(id, text);
  reveal(id);
}

/** A button that is really disabled would drop the keyboard's focus. */
export function enable(ids: string[], isEnabled: boolean): void {
  for (const id of ids) find(id, HTMLElement).ariaDisabled = String(!isEnabled);
}
