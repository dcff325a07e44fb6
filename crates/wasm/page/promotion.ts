import type { Color } from "../js/index.js";
import { create, find } from "./dom.js";
import { drawPiece } from "./pieces.js";

const CHOICES = { q: "queen", r: "rook", b: "bishop", n: "knight" };

/** The letter that is chosen, or nothing if the picker is dismissed. */
export function askPromotion(side: Color): Promise<string | undefined> {
  const dialog = find("promotion", HTMLDialogElement);
  const buttons = Object.entries(CHOICES).map(([letter, name]) => {
    const piece = drawPiece(side === "white" ? letter.toUpperCase() : letter);
    return create("button", { ariaLabel: name, value: letter }, piece);
  });
  dialog.firstElementChild?.replaceChildren(...buttons);

  // It closes on the click and not on the press, or the click would land on what lies under it.
  // The click that ends the tap which opened it had its press elsewhere, and means nothing here.
  let wasPressed = false;
  dialog.onpointerdown = (): void => void (wasPressed = true);
  dialog.onclick = (event): void => {
    if (event.detail > 0 && !wasPressed) return;
    const choice = (event.target as Element).closest("button");
    if (choice || event.target === dialog) dialog.close(choice?.value ?? "");
  };
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = (): void => resolve(dialog.returnValue || undefined);
  });
}
