import type { Version } from '../game/version.ts';
import { canStack, maxStackSize, plainStack, withCount } from '../items/item-stack.ts';
import { child, numberOf, short } from '../nbt/tag.ts';
import { burnTicks } from '../recipes/fuel.ts';
import { recipesFor } from '../recipes/recipe-book.ts';
import { remainderOf } from '../recipes/recipe.ts';
import type { Dimension } from '../world/dimension.ts';
import type { Position } from '../world/position.ts';
import { contentsOf, store } from './containers.ts';
import { altered } from './traits.ts';

export const [INPUT, FUEL, OUTPUT] = [0, 1, 2];
/** Blast furnaces and smokers cook, and burn their fuel, twice as fast. */
export const FURNACES: Record<string, { kind: string; speed: number }> = {
  furnace: { kind: 'smelting', speed: 1 },
  blast_furnace: { kind: 'blasting', speed: 2 },
  smoker: { kind: 'smoking', speed: 2 },
};
const COOK_TICKS = 200;

/** The NBT names of the four window properties: fuel left, fuel at lighting, ticks cooked and ticks needed. */
function gaugeNames(version: Version): string[] {
  return version.atLeast('1.21.4')
    ? ['lit_time_remaining', 'lit_total_time', 'cooking_time_spent', 'cooking_total_time']
    : ['BurnTime', 'BurnDuration', 'CookTime', 'CookTimeTotal'];
}

export function gaugesOf(dimension: Dimension, at: Position): number[] {
  return gaugeNames(dimension.game.version).map((name) => numberOf(child(dimension.blockEntity(at), name)) ?? 0);
}

function setGauges(dimension: Dimension, at: Position, values: number[]): void {
  const data = dimension.blockEntity(at);
  gaugeNames(dimension.game.version).forEach((name, i) => data?.value.set(name, short(values[i] ?? 0)));
  dimension.touch(at);
}

/** Another kind of input starts from nothing. */
export function restartCooking(dimension: Dimension, at: Position): void {
  setGauges(dimension, at, gaugesOf(dimension, at).with(2, 0));
}

/** False once the furnace has nothing left to do. */
export function tickFurnace(dimension: Dimension, at: Position): boolean {
  const { version } = dimension.game;
  const traits = dimension.traits(at);
  const furnace = FURNACES[traits.name];
  if (!furnace) return false;
  const [input, fuel, output] = contentsOf(dimension, at);
  let [left = 0, total = 0, cooked = 0, needed = 0] = gaugesOf(dimension, at);
  if (input) needed = COOK_TICKS / furnace.speed;
  left = Math.max(0, left - 1);

  const [recipe] = input ? recipesFor(version, furnace.kind, input.name) : [];
  const result = recipe && plainStack(recipe.result, (output?.count ?? 0) + recipe.count);
  const canCook =
    input && result && (!output || canStack(output, result)) && result.count <= maxStackSize(result, version);
  if (left === 0 && canCook && fuel && burnTicks(fuel.name) > 0) {
    left = total = Math.floor(burnTicks(fuel.name) / furnace.speed);
    const remainder = remainderOf(fuel.name);
    store(dimension, at, FUEL, remainder ? plainStack(remainder) : withCount(fuel, fuel.count - 1));
  }
  if (left === 0) cooked = Math.max(0, cooked - 2);
  else if (!canCook) cooked = 0;
  else if (++cooked >= needed) {
    cooked = 0;
    store(dimension, at, OUTPUT, result);
    store(dimension, at, INPUT, withCount(input, input.count - 1));
  }

  setGauges(dimension, at, [left, total, cooked, needed]);
  const lit = String(left > 0);
  if (traits.properties.lit !== lit) dimension.setState(at, altered(traits, { lit }));
  return left > 0 || cooked > 0;
}
