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

/** The index of the child at each step from the root to a node. */
export function pathTo(node: GameNode): number[] {
  const path: number[] = [];
  for (let step = node; step.parent; step = step.parent) {
    path.push(step.parent.children.indexOf(step));
  }
  return path.reverse();
}

/** Follows a path as far as the tree has it. */
export function nodeAt(root: GameNode, path: number[]): GameNode {
  let node = root;
  for (const index of path) {
    const child = node.children[index];
    if (!child) break;
    node = child;
  }
  return node;
}
