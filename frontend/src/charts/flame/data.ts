import type { Profile } from "../../api/types";

export type Side = "base" | "head";

/** A function at one place in the call tree. Its costs include what it calls. */
export interface FlameNode {
  name: string;
  /** Its width: the cost on the side that is drawn. */
  value: number;
  base: number;
  head: number;
  children: FlameNode[];
}

const emptyNode = (name: string): FlameNode => ({ name, value: 0, base: 0, head: 0, children: [] });

export function flameTree({ frames, stacks }: Profile, side: Side): FlameNode {
  const root = emptyNode("all");
  for (const stack of stacks) {
    const path = [root];
    for (const index of stack.frames) {
      const [name, { children }] = [frames[index] ?? "", path.at(-1) ?? root];
      const known = children.find((child) => child.name === name);
      const node = known ?? emptyNode(name);
      if (!known) children.push(node);
      path.push(node);
    }
    for (const node of path) {
      node.base += stack.base;
      node.head += stack.head;
      node.value += stack[side];
    }
  }
  return root.children.length === 1 ? (root.children[0] ?? root) : root;
}

/** From -1, for a function that only the base runs, to 1, for one that only the head runs. */
export const relativeGain = ({ base, head }: FlameNode) =>
  base === head ? 0 : (head - base) / Math.max(base, head);
