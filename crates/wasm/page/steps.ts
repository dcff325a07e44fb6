// Finding the way about a game's tree.

import type { GameNode } from "../js/index.js";

export function isInVariation(node: GameNode): boolean {
  for (let step = node; step.parent; step = step.parent) {
    if (step.parent.children[0] !== step) return true;
  }
  return false;
}

export function endOfLine(node: GameNode): GameNode {
  let end = node;
  while (end.children[0]) end = end.children[0];
  return end;
}

export function sibling(node: GameNode, step: number): GameNode | undefined {
  const siblings = node.parent?.children ?? [];
  return siblings[siblings.indexOf(node) + step];
}
