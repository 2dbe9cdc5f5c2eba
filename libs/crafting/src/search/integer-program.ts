// Branch and bound over the dual simplex method. It is written out here because a plan needs what general solvers do not
// offer together: a first answer within a few pivots, each branch starting from its parent's basis, and a bound that is
// counted in work, so that the same question always gets the same answer.

export const SOLVER_LIMITS = {
  variables: 1500,
  /** Numbers written, over one whole search. */
  work: 30_000_000,
  /** Once there is an answer, how many more branches may look for a better one. */
  improvingBranches: 300,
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
  const budget = { work: SOLVER_LIMITS.work, branches: SOLVER_LIMITS.improvingBranches };
  let best: { cost: number; values: number[] } | undefined;
  let cutShort = false;

  const branch = (tableau: Tableau, depth: number): void => {
    if (best && (costOf(tableau) > best.cost - WORTH_IMPROVING || budget.branches-- <= 0)) return;
    const rows = tableau.slice(1, costs.length + 1);
    const open = rows.find((row) => Math.abs(row[0]! - Math.round(row[0]!)) > WHOLE);
    if (!open) best = { cost: costOf(tableau), values: rows.map((row) => Math.max(0, Math.round(row[0]!))) };
    else if (depth >= SOLVER_LIMITS.depth) cutShort = true;
    else {
      const value = open[0]!;
      const up = open.with(0, value - Math.ceil(value));
      const down = open.map((factor) => -factor).with(0, Math.floor(value) - value);
      const children = [up, down].flatMap((row) => {
        const child: Tableau = [...tableau, row];
        return relax(child, budget) ? [child] : [];
      });
      for (const child of children.sort((a, b) => costOf(a) - costOf(b))) branch(child, depth + 1);
    }
  };

  try {
    const root: Tableau = [[0, ...costs], ...variables, ...constraints.map(rowOf)];
    if (relax(root, budget)) branch(root, 0);
  } catch (error) {
    if (!(error instanceof OutOfWork)) throw error;
    cutShort = true;
  }
  return best?.values ?? (cutShort ? 'bound' : 'impossible');
}

const costOf = ([cost]: Tableau): number => cost[0]!;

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
