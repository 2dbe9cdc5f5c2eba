import type { Goal } from '@lodewright/contracts';

export type Node = Pick<Goal, 'id' | 'parent' | 'status' | 'priority'>;

export const UNFINISHED: Goal['status'][] = ['pending', 'active', 'blocked'];

const isOpen = ({ status }: Node): boolean => status === 'pending' || status === 'active';

export class GoalTree {
  private readonly children = new Map<number | null, Node[]>();
  private readonly byId: Map<number, Node>;

  constructor(nodes: Node[]) {
    this.byId = new Map(nodes.map((node) => [node.id, node]));
    for (const node of nodes) {
      if (!this.children.has(node.parent)) this.children.set(node.parent, []);
      this.children.get(node.parent)?.push(node);
    }
    const activePaths = nodes.filter(({ status }) => status === 'active').map(({ id }) => this.pathTo(id));
    const underWay = new Set(activePaths.filter((path) => this.nodesOf(path).every(isOpen)).flat());
    for (const siblings of this.children.values()) {
      siblings.sort(
        (a, b) => Number(underWay.has(b.id)) - Number(underWay.has(a.id)) || b.priority - a.priority || a.id - b.id,
      );
    }
  }

  /** The ids from a root down to this goal. */
  pathTo(id: number | null): number[] {
    const node = id === null ? undefined : this.byId.get(id);
    return node ? [...this.pathTo(node.parent), node.id] : [];
  }

  nodesOf(ids: number[]): Node[] {
    return ids.flatMap((id) => this.byId.get(id) ?? []);
  }

  /** How many levels there are from this goal down, itself included. */
  heightOf(id: number): number {
    return 1 + (this.children.get(id) ?? []).reduce((most, child) => Math.max(most, this.heightOf(child.id)), 0);
  }

  /** Parents first. What is under a finished goal counts as finished. */
  walk(finished: boolean, parent: number | null = null, depth = 0): { id: number; depth: number }[] {
    return (this.children.get(parent) ?? [])
      .filter(({ status }) => finished || UNFINISHED.includes(status))
      .flatMap(({ id }) => [{ id, depth }, ...this.walk(finished, id, depth + 1)]);
  }

  /** The first open goal with nothing unfinished below it. One that waits only on a blocked step is passed over. */
  next(parent: number | null = null): number | null {
    for (const { id } of (this.children.get(parent) ?? []).filter(isOpen)) {
      const found = this.children.get(id)?.some(({ status }) => UNFINISHED.includes(status)) ? this.next(id) : id;
      if (found !== null) return found;
    }
    return null;
  }
}
