// The pieces are cut from bitply's own picture of the start position, so they are drawn once.

import { Position } from "../js/index.js";

const start = new Position();
const picture = new DOMParser().parseFromString(start.svg(), "image/svg+xml");
const pieces = new Map<string | undefined, { name: string; shape: SVGPathElement }>();
for (const shape of picture.querySelectorAll("path")) {
  const [name = "", square = ""] = shape.textContent.split(" on ");
  shape.removeAttribute("transform");
  shape.replaceChildren();
  pieces.set(start.pieceAt(square), { name, shape });
}

/** Such as `white knight`, for a letter such as `N`. */
export function pieceName(letter: string | undefined): string {
  return pieces.get(letter)?.name ?? "empty";
}

export function drawPiece(letter: string): SVGSVGElement {
  const image = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  image.setAttribute("viewBox", "0 0 48 48");
  image.append(pieces.get(letter)?.shape.cloneNode() ?? "");
  return image;
}
