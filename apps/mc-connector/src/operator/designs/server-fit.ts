import { nearestDataVersion, savedDataVersionOf } from '@lodewright/game-data';
import { Failure, outside } from '@lodewright/contracts';
import {
  type BlockState,
  cellOfEntity,
  checkThing,
  type CompoundTag,
  normaliseId,
  parseCommand,
  type Point,
  printBlockState,
  type Structure,
} from '@lodewright/minecraft';
import type { BuildView } from '@lodewright/tools';
import { type Loss, Losses, SAVED_BY, type Schematic, upgradeStructure } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { BlockTable } from '../../game/data/block-table.ts';
import type { IdLists } from '../../game/registries/id-lists.ts';
import { Registries } from '../../game/registries/registries.ts';
import { ServerBlocks } from '../../game/registries/server-blocks.ts';
import { vanillaIds } from '../../game/registries/vanilla-ids.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { GameVersion } from '../../server/version/game-version.ts';
import { BlockCommands } from '../commands/block-commands.ts';
import { CommandGate } from '../gate/command-gate.ts';
import { plugLeaks } from './leaks.ts';
import { sendable } from './sendable-data.ts';

const LOSSES_LISTED = 200;
/** Each costs a command. */
const MAX_ASKED = 500;
/** Room for any dimension's name in a command. */
const LONG_DIMENSION = 'x'.repeat(64);
/** A command that parses only if the server has the id. */
const NAMING = { item: 'give', enchantment: 'enchant' };

const textOf = ({ id, properties }: BlockState): string => printBlockState({ id, properties });
const pairsOf = (state: BlockState): BlockState[] =>
  Object.entries(state.properties).map(([name, value]) => ({ id: state.id, properties: { [name]: value } }));
/** Whether it can stand in a command as one argument. */
const isSpelled = ({ id, properties }: BlockState): boolean =>
  normaliseId(id) === id &&
  Object.entries(properties)
    .flat()
    .every((word) => /^[a-z\d_]{1,64}$/.test(word));

/** Makes of a file or a copy what this server can take, and tells what that cost. */
@Injectable()
export class ServerFit {
  private newest?: IdLists;

  constructor(
    private readonly table: BlockTable,
    private readonly known: ServerBlocks,
    private readonly registries: Registries,
    private readonly version: GameVersion,
    private readonly commands: BlockCommands,
    private readonly gate: CommandGate,
    private readonly config: ServerConfig,
  ) {}

  async dataVersion(): Promise<number> {
    return savedDataVersionOf(await this.version.get());
  }

  /** In the server's version. What is lost is added to the schematic's `losses`. */
  async upgrade({
    structure,
    dataVersion: from,
    losses,
  }: Pick<Schematic, 'structure' | 'dataVersion' | 'losses'>): Promise<Structure> {
    const [blocks, { ids }, dataVersion] = await Promise.all([
      this.table.get(),
      this.registries.all(),
      this.dataVersion(),
    ]);
    const [missing, confirmed] = [new Set<string>(), new Set<string>()];
    const registry = (kind: keyof typeof NAMING): { has(id: string): boolean } => ({
      has(id) {
        const command = `${NAMING[kind]} @s ${id}`;
        if (ids.has(kind, id) || confirmed.has(command)) return true;
        if (normaliseId(id) === id) missing.add(command);
        return false;
      },
    });
    const target = { dataVersion, blocks, items: registry('item'), enchantments: registry('enchantment') };
    const found = new Losses();
    const upgraded = upgradeStructure(structure, from, target, found);
    // The server has the last word, since it may be modded, or newer than our data.
    for (const command of [...missing].slice(0, this.config.isBotAlone ? 0 : MAX_ASKED))
      if (!(await this.commands.complaintAbout(parseCommand(command)))) confirmed.add(command);
    if (confirmed.size > 0) return upgradeStructure(structure, from, target, losses);
    for (const loss of found.all) losses.add(loss);
    return upgraded;
  }

  /** Without the blocks, states and data that the gate forbids or the server lacks. */
  async admit(structure: Structure, losses: Losses): Promise<Structure> {
    const accepted = new Set<string>();
    const isAccepted = (state: BlockState): boolean => isSpelled(state) && accepted.has(textOf(state));
    const ask = async (states: BlockState[]): Promise<void> => {
      for (const text of await this.known.accepted(states.filter(isSpelled).map(textOf))) accepted.add(text);
    };
    const bare = ({ id }: BlockState): BlockState => ({ id, properties: {} });
    await ask(structure.palette.map(bare));
    const existing = structure.palette.filter((state) => isAccepted(bare(state)));
    await ask(existing);
    await ask(existing.filter((state) => !isAccepted(state)).flatMap(pairsOf));

    const blank = { type: 'string', value: (await this.dataVersion()) >= SAVED_BY['1.21.5'] ? '' : '""' } as const;
    const maxBytes = this.commands.maxBytesIn(LONG_DIMENSION);
    const pruned = (data: CompoundTag, owner: Pick<Loss, 'id' | 'count' | 'at'>): CompoundTag =>
      sendable(data, { maxBytes, blank, lose: (why, detail) => losses.add({ ...owner, why, detail }) });
    const result = structure.map(({ state, count, first: at }) => {
      const { id } = state;
      const lose = (why: string, detail?: string): undefined => void losses.add({ id, why, detail, count, at });
      if (checkThing(id)) return lose('The gate forbids this block, so it was left out.');
      if (!isAccepted(bare(state))) return lose('This server has no such block, so it was left out.');
      const properties = Object.entries(state.properties).filter(
        ([name, value]) =>
          isAccepted(state) ||
          isAccepted({ id, properties: { [name]: value } }) ||
          lose('The block has no such state here, so it was placed without.', `${name}=${value}`),
      );
      return {
        id,
        properties: Object.fromEntries(properties),
        data: state.data && pruned(state.data, { id, count, at }),
      };
    });
    plugLeaks(structure, result, losses);
    const forbidden = new Set<string>();
    for (const id of new Set(structure.entities.map((entity) => entity.id)))
      if (!(await this.maySummon(id))) forbidden.add(id);
    result.entities = structure.entities.flatMap((entity) => {
      const owner = { id: entity.id, count: 1, at: cellOfEntity(entity) };
      if (!forbidden.has(entity.id)) return [{ ...entity, data: pruned(entity.data, owner) }];
      losses.add({ ...owner, why: 'The gate forbids summoning this, so it was left out.' });
      return [];
    });
    return result;
  }

  private async maySummon(id: string): Promise<boolean> {
    try {
      await this.gate.admit(`summon ${id}`);
      return true;
    } catch (error) {
      if (error instanceof Failure && error.code === 'refused') return false;
      throw error;
    }
  }

  /** For a tool's result. Only ids that some version of the game has are shown plainly. */
  async report(
    losses: Losses,
    place = (at: Point): Point => at,
  ): Promise<Required<Pick<BuildView, 'leftOut' | 'notes'>>> {
    const { all } = losses;
    if (all.length === 0) return { leftOut: [], notes: [] };
    const lists = [(this.newest ??= vanillaIds(nearestDataVersion(undefined))), (await this.registries.all()).ids];
    const isKnown = (id: string): boolean =>
      lists.some((ids) => ['block', 'item', 'entity_type', 'enchantment'].some((kind) => ids.has(kind, id)));
    const shown = (text: string): string => (isKnown(text) ? text : outside(text.slice(0, 200)));
    const leftOut = all.slice(0, LOSSES_LISTED).map(({ id, detail, why, count, at }) => ({
      what: detail === undefined ? shown(id) : `${shown(id)}, ${shown(detail)}`,
      why,
      count,
      position: place(at),
    }));
    const listed = all.length > LOSSES_LISTED ? `the ${LOSSES_LISTED} commonest of ${all.length} kinds` : 'each';
    return {
      leftOut,
      notes: [`Not all of it is placed as it was. leftOut lists ${listed}, with its count and a position.`],
    };
  }
}
