// Branch and bound over the dual simplex method. It is written out here because a plan needs what general solvers do not
// offer together: a first answer within a few pivots, each branch starting from its parent's basis, and a bound that is
// counted in work, so that the same question always gets the same answer.

export const SOLVER_LIMITS = {
  variables: 1500,
  /** Numbers written, over one whole search. */
  work: 30_000_000,
  /** Once there is an answer, how much more work may go into a better one. */
  improvingWork: 1_500_000,
  depth: 400,
};

const EPSILON = 1e-7;
const WHOLE = 1e-5;
const WORTH_IMPROVING = 1e-4;

/** `constant + sum(terms[variable] * variable) >= 0` */
export interface Constraint {
  constant: number;
  terms: Map<number, number>;
}

/** A constant, then a factor for each free variable. Rows are shared between branches, and so are never changed. */
type Row = number[];
/** The cost, then each variable, then each constraint. All but the first must end at zero or more. */
type Tableau = [cost: Row, ...rest: Row[]];

class OutOfWork extends Error {}

/** Whole, non-negative values at a low total cost. No cost may be negative. Earlier variables are settled first. */
export function solveIntegers(costs: number[], constraints: Constraint[]): number[] | 'impossible' | 'bound' {
  if (costs.length > SOLVER_LIMITS.variables) return 'bound';
  const rowOf = ({ constant, terms }: Constraint): Row => {
    const row = new Array<number>(costs.length + 1).fill(0);
    row[0] = constant;
    for (const [variable, factor] of terms) row[variable + 1] = factor;
    return row;
  };
  const variables = costs.map((_, index) => rowOf({ constant: 0, terms: new Map([[index, 1]]) }));
  const root: Tableau = [[0, ...costs], ...variables, ...constraints.map(rowOf)];
  const budget = { work: SOLVER_LIMITS.work };
  let best: { cost: number; values: number[] } | undefined;
  let cutShort = false;

  const opposites = oppositesIn(constraints);

  const waiting: Tableau[] = [];

  /**
   * Rounds up until the answer is whole, and leaves rounding down for later. Taking the cheaper side instead can slide
   * between two fuels of like cost, one item at a time.
   */
  const dive = (start: Tableau): void => {
    for (let tableau: Tableau | undefined = start; tableau;) {
      if (best && costOf(tableau) > best.cost - WORTH_IMPROVING) return;
      const rows = tableau.slice(1, costs.length + 1);
      const choices = splitOn(rows, opposites);
      if (!choices) {
        best = { cost: costOf(tableau), values: rows.map((row) => Math.max(0, Math.round(row[0]!))) };
        budget.work = Math.min(budget.work, SOLVER_LIMITS.improvingWork);
        return;
      }
      if (tableau.length > root.length + SOLVER_LIMITS.depth) return void (cutShort = true);
      const parent: Tableau = tableau;
      const children = choices.map((row): Tableau => [...parent, row]).filter((child) => relax(child, budget));
      [tableau] = children;
      waiting.push(...children.slice(1));
    }
  };

  try {
    if (relax(root, budget)) waiting.push(root);
    while (waiting.length > 0) dive(waiting.sort((a, b) => costOf(b) - costOf(a)).pop()!);
  } catch (error) {
    if (!(error instanceof OutOfWork)) throw error;
    cutShort = true;
  }
  return best?.values ?? (cutShort ? 'bound' : 'impossible');
}

const costOf = ([cost]: Tableau): number => cost[0]!;

/**
 * Pairs that undo each other, as ingots to a block and back. Using both gains nothing, and branching on their fractions
 * would raise each in turn for ever.
 */
function oppositesIn(constraints: Constraint[]): [number, number][] {
  const columns = new Map<number, [row: number, factor: number][]>();
  for (const [row, { terms }] of constraints.entries()) {
    for (const [variable, factor] of terms) columns.set(variable, [...(columns.get(variable) ?? []), [row, factor]]);
  }
  const byColumn = new Map([...columns].map(([variable, column]) => [column.join(), variable]));
  return [...columns].flatMap(([variable, column]): [number, number][] => {
    const other = byColumn.get(column.map(([row, factor]) => [row, -factor]).join());
    return other !== undefined && other > variable ? [[variable, other]] : [];
  });
}

/** Two constraints, of which every whole answer worth having meets one. Undefined if this answer is whole. */
function splitOn(variables: Row[], opposites: [number, number][]): Row[] | undefined {
  const atMost = (row: Row, limit: number): Row => row.map((factor) => -factor).with(0, limit - row[0]!);
  const both = opposites.find((pair) => pair.every((index) => variables[index]![0]! > WHOLE));
  if (both) return both.map((index) => atMost(variables[index]!, 0));
  const open = variables.find((row) => Math.abs(row[0]! - Math.round(row[0]!)) > WHOLE);
  return open && [open.with(0, open[0]! - Math.ceil(open[0]!)), atMost(open, Math.floor(open[0]!))];
}

/** Pivots to the cheapest fractional answer. False if there is none. */
function relax(tableau: Tableau, budget: { work: number }): boolean {
  for (;;) {
    let broken: Row | undefined;
    for (let index = 1; index < tableau.length; index++) {
      if (tableau[index]![0]! < (broken?.[0] ?? -EPSILON)) broken = tableau[index];
    }
    if (!broken) return true;
    let [column, lowest] = [0, Infinity];
    for (let index = 1; index < broken.length; index++) {
      const ratio = broken[index]! > EPSILON ? tableau[0][index]! / broken[index]! : Infinity;
      if (ratio < lowest) [column, lowest] = [index, ratio];
    }
    if (column === 0) return false;
    budget.work -= pivot(tableau, broken, column);
    if (budget.work < 0) throw new OutOfWork();
  }
}

function pivot(tableau: Tableau, broken: Row, column: number): number {
  let work = tableau.length;
  for (let index = 0; index < tableau.length; index++) {
    const factor = tableau[index]![column]! / broken[column]!;
    if (Math.abs(factor) < 1e-12) continue;
    const row = tableau[index]!.slice();
    for (let at = 0; at < row.length; at++) row[at]! -= factor * broken[at]!;
    row[column] = factor;
    tableau[index] = row;
    work += row.length;
  }
  return work;
}
