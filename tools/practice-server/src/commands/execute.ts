import { dimension, position, rotation } from '../arguments/coordinates.ts';
import { dataHolders } from '../arguments/data-holders.ts';
import { entitiesOrNone } from '../arguments/entities.ts';
import { nbtPath } from '../arguments/nbt.ts';
import { decimal } from '../arguments/primitives.ts';
import { objective, scoreHolders } from '../arguments/scores.ts';
import type { Call } from '../dispatcher/call.ts';
import type { CommandTree, Path } from '../dispatcher/command-tree.ts';
import type { Source } from '../dispatcher/source.ts';
import type { Entity } from '../entities/entity.ts';
import { byte, double, float, int, long, short } from '../nbt/tag.ts';
import { scoreFor } from '../scoreboard/scoreboard.ts';
import { CommandError } from '../syntax/command-error.ts';
import { rotationTowards } from '../world/position.ts';
import { addConditions } from './execute-conditions.ts';

const NUMBER_TAGS = { byte, short, int, float, double, long: (value: number) => long(BigInt(Math.trunc(value))) };
const targets = entitiesOrNone('targets');
const pos = position('pos');
const holders = scoreHolders('targets');
const storeObjective = objective('objective');
const path = nbtPath('path');
const scale = decimal('scale');

export function addExecuteCommand(tree: CommandTree): void {
  const step = (words: Path, change: (call: Call) => Partial<Source>): void =>
    tree.redirect(['execute', ...words], ['execute'], { modify: (call) => [{ ...call.source, ...change(call) }] });
  const fork = (words: string, change: (entity: Entity) => Partial<Source>): void =>
    tree.redirect(['execute', words, targets], ['execute'], {
      forks: true,
      modify: (call) => call.get(targets).map((entity) => ({ ...call.source, ...change(entity) })),
    });

  tree.redirect(['execute run'], []);
  fork('as', (entity) => ({ entity, name: entity.displayName }));
  fork('at', (entity) => ({ dimension: entity.dimension, position: entity.position, rotation: entity.rotation }));
  fork('positioned as', (entity) => ({ position: entity.position }));
  fork('rotated as', (entity) => ({ rotation: entity.rotation }));
  step(['positioned', pos], (call) => ({ position: call.get(pos) }));
  step(['rotated', rotation], (call) => ({ rotation: call.get(rotation) }));
  step(['facing', pos], (call) => ({ rotation: rotationTowards(call.source.position, call.get(pos)) }));
  step(['in', dimension], (call) => {
    const { x, y, z } = call.source.position;
    const blockSize = ({ id }: Source['dimension']): number => (id === 'minecraft:the_nether' ? 8 : 1);
    const ratio = blockSize(call.source.dimension) / blockSize(call.get(dimension));
    return { dimension: call.get(dimension), position: { x: x * ratio, y, z: z * ratio } };
  });
  addConditions(tree);

  for (const kept of ['result', 'success']) {
    const store = (words: Path, prepare: (call: Call) => (value: number) => void): void =>
      step(['store', kept, ...words], (call) => {
        const write = prepare(call);
        return {
          stores: [...call.source.stores, (success, result) => write(kept === 'result' ? result : Number(success))],
        };
      });

    store(['score', holders, storeObjective], (call) => {
      const [owners, scores] = [call.get(holders), call.get(storeObjective)];
      return (value) => owners.forEach(({ holder }) => (scoreFor(scores, holder).value = value));
    });

    for (const [holder, open] of dataHolders('target')) {
      for (const [type, toTag] of Object.entries(NUMBER_TAGS)) {
        store([...holder, path, type, scale], (call) => {
          // A missing target fails now. It is opened again later, because the command may change it.
          open(call);
          return (value) => {
            try {
              const target = open(call);
              call.get(path).set(target.data, toTag(value * call.get(scale)));
              target.write(target.data);
            } catch (error) {
              // The game says nothing when a result cannot be stored.
              if (!(error instanceof CommandError)) throw error;
            }
          };
        });
      }
    }
  }
}
