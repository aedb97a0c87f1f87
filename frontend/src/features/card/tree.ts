import type { Effect } from "@/bridge";
import { separatorOf, splitShort } from "@/ui/path";

/** A branch is one line of a card's tree: an effect, or a folder that only leads to some. */
export interface Branch {
  depth: number;
  /** The path below the branch above. An effect that has no path has no name. */
  name: string;
  /** The place of the branch's own effect in the card. */
  index?: number;
  /** The effects that its tick stands for. */
  covers: number[];
  /** The effects that make the folders it lies in. */
  needs: number[];
}

interface Node {
  indexes: number[];
  children: Map<string, Node>;
}

const newNode = (): Node => ({ indexes: [], children: new Map() });

/** Arranges effects by where they end up, in the card's order. Those without a path come last. */
export function arrange(effects: Effect[], home: string): Branch[] {
  const root = newNode();
  const pathless: Branch[] = [];
  let separator = "/";
  for (const [index, effect] of effects.entries()) {
    const path = effect.address ?? effect.to ?? effect.path;
    if (!path) {
      pathless.push({ depth: 0, name: "", index, covers: withTwin(effects, index), needs: [] });
      continue;
    }
    separator = separatorOf(path);
    let node = root;
    for (const name of splitShort(path, home)) {
      const child = node.children.get(name) ?? newNode();
      node.children.set(name, child);
      node = child;
    }
    node.indexes.push(index);
  }

  const branches: Branch[] = [];
  const makesFolder = (index: number) => ["create", "move"].includes(effects[index]?.kind ?? "");

  /** Adds the branches of a node, and returns all the effects at or below it. */
  function visit(name: string, node: Node, depth: number, needs: number[]): number[] {
    const [only, ...others] = node.children;
    if (node.indexes.length === 0 && only && others.length === 0) {
      return visit(name + separator + only[0], only[1], depth, needs);
    }
    const own = (node.indexes.length > 0 ? node.indexes : [undefined]).map((index) => {
      const branch: Branch = {
        depth,
        name: name === "" || name.endsWith(separator) ? name + separator : name,
        index,
        covers: [],
        needs,
      };
      branches.push(branch);
      return branch;
    });
    const needsBelow = [...needs, ...node.indexes.filter(makesFolder)];
    const below = [...node.children].flatMap(([name, child]) => visit(name, child, depth + 1, needsBelow));
    for (const branch of own) {
      if (branch.index === undefined) branch.covers = below;
      else branch.covers = makesFolder(branch.index) ? [branch.index, ...below] : [branch.index];
    }
    return [...node.indexes, ...below];
  }

  for (const [name, node] of root.children) visit(name, node, 0, []);
  return [...branches, ...pathless];
}

/** A request and the entry after it, which stores its page, are ticked as one. */
function withTwin(effects: Effect[], index: number): number[] {
  const isPair = (first: number) => {
    const url = effects[first]?.send?.url;
    return url !== undefined && url === effects[first + 1]?.entry?.id;
  };
  if (isPair(index - 1)) return [index - 1, index];
  return isPair(index) ? [index, index + 1] : [index];
}

type Tickable = Pick<Branch, "covers" | "needs">;

export function tickOf({ covers }: Tickable, skipped: ReadonlySet<number>): boolean | "indeterminate" {
  const out = covers.filter((index) => skipped.has(index)).length;
  return out === 0 || (out < covers.length && "indeterminate");
}

/** Returns the effects left out after a click on a branch's tick. */
export function toggle(branch: Tickable, skipped: ReadonlySet<number>): Set<number> {
  if (tickOf(branch, skipped) === true) return new Set([...skipped, ...branch.covers]);
  const next = new Set(skipped);
  for (const index of [...branch.covers, ...branch.needs]) next.delete(index);
  return next;
}
