import { type InputOf, parseInput, type Principal, weighCall, type Weight } from '@lodewright/contracts';
import {
  type BlockEdit,
  harmOfBlock,
  harmOfCopiedBlock,
  isBlockEdit,
  judgeHarm,
  type Link,
  MAX_STRUCTURE_SIDE,
  parseCommand,
  quoteString,
  type Region,
  resolveBlockEdit,
  sizeOf,
  volumeOf,
} from '@lodewright/minecraft';
import { Handles } from '@lodewright/service';
import { OVERWORLD, runConsoleCommand } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Players } from '../../game/players/players.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { sum } from '../commands/sum.ts';
import { CommandOrigins } from '../console/command-origins.ts';
import { blocksSetBy, type Design } from '../designs/design.ts';
import { Designs } from '../designs/designs.ts';
import { CommandGate } from '../gate/command-gate.ts';
import { BlockReader } from '../scans/block-reader.ts';

/** The most that the game clones by default. */
const MAX_COPIED_BLOCKS = 32_768;

const NOTHING: Weight = { harm: null, blocks: 0, items: 0, mobs: 0 };
const ANYWHERE = { dimension: OVERWORLD, position: { x: 0, y: 0, z: 0 }, rotation: { yaw: 0, pitch: 0 } };

const sizeOfEdit = ({ changes }: BlockEdit): number => sum(changes.map(({ box }) => volumeOf(box)));

/** Works out what a command or a build would do, with nothing changed. */
@Injectable()
export class HarmAssessor {
  constructor(
    private readonly gate: CommandGate,
    private readonly players: Players,
    private readonly origins: CommandOrigins,
    private readonly designs: Designs,
    private readonly sight: BlockReader,
    private readonly rcon: Rcon,
  ) {}

  @Handles(weighCall)
  async weigh({ tool, input, schematic, principal }: InputOf<typeof weighCall>): Promise<Weight> {
    if (tool === runConsoleCommand.name)
      return this.ofCommand(parseInput(runConsoleCommand.input, input).command, principal);
    if ((input as { dryRun?: boolean }).dryRun) return NOTHING;
    return this.ofDesign(await this.designs.ofCall({ tool, input, schematic }), principal);
  }

  private async ofDesign(design: Design, principal: Principal): Promise<Weight> {
    await this.designs.check(design);
    const { dimension, structure, source } = design;
    const placed = structure.palette.map(harmOfBlock).find(Boolean);
    const places = [structure, ...(source ? [source.structure] : [])].map(({ box }) => ({ dimension, box }));
    const harm = placed
      ? `It places a block that ${placed}.`
      : structure.entities.length > 0
        ? 'It places item frames, stands or the like, which may come with items.'
        : await this.harmOfPlace(places, principal);
    return { ...NOTHING, harm, blocks: blocksSetBy(design) };
  }

  private async ofCommand(command: string, principal: Principal): Promise<Weight> {
    await this.gate.admit(command);
    const links = parseCommand(command);
    // The list leaves the bot out, and `@a` does not.
    const { harm, items, mobs, repeats } = judgeHarm(links, (await this.players.list()).players.length + 1);
    if (harm) return { ...NOTHING, harm };
    return isBlockEdit(links.at(-1)) ? this.ofEdit(links, repeats, principal) : { ...NOTHING, items, mobs };
  }

  private async ofEdit(links: Link[], repeats: number, principal: Principal): Promise<Weight> {
    const [last, places] = [links.at(-1), await this.origins.placesOf(links)];
    const edits = (places ?? []).flatMap((place) => (last && resolveBlockEdit(last, place)) ?? []);
    if (!last || !places || edits.length < places.length) return { ...NOTHING, harm: 'Its place is not known.' };
    // Selectors are resolved again when it runs, and may then match more, so it counts as often as it can run.
    const sample = edits.length > 0 ? edits : [resolveBlockEdit(last, ANYWHERE) ?? []].flat();
    const blocks = Math.max(0, ...sample.map(sizeOfEdit)) * repeats;
    const reads = edits.flatMap((edit) => edit.reads);
    const changes = edits.flatMap((edit) => edit.changes);
    const isBlindCopy = last.vanilla === 'clone' && edits.length < repeats;
    const harm = isBlindCopy
      ? 'It copies blocks from places that are not known yet.'
      : ((await this.harmOfCopy(reads)) ?? (await this.harmOfPlace(changes, principal)));
    return { ...NOTHING, harm, blocks };
  }

  private async harmOfCopy(sources: Region[]): Promise<string | null> {
    for (const region of sources) {
      const { x, y, z } = sizeOf(region.box);
      const fits = volumeOf(region.box) <= MAX_COPIED_BLOCKS && Math.max(x, y, z) <= MAX_STRUCTURE_SIDE;
      const sight = fits ? await this.sight.look(region) : undefined;
      // Region files lag behind the world.
      if (sight?.source !== 'bot' || sight.seen.cells.includes(0)) return 'It copies blocks that the bot cannot see.';
      const harm = sight.seen.palette.map(harmOfCopiedBlock).find(Boolean);
      if (harm) return `It copies a block that ${harm}.`;
    }
    return null;
  }

  /** An undo puts the ground back, and not whoever fell. */
  private async harmOfPlace(regions: Region[], { name }: Principal): Promise<string | null> {
    const namespace = await this.gate.innerNamespace();
    for (const { dimension, box } of regions) {
      const { min, max } = box;
      const layers = (y: number, more: number): string =>
        `x=${min.x},y=${y},z=${min.z},dx=${max.x - min.x},dy=${more},dz=${max.z - min.z}`;
      // A body that reaches into the lowest layer stands on what is below the box. One layer more covers a jump.
      const above = layers(min.y + 1, max.y - min.y + 1);
      for (const who of [
        `@a[${above},name=!${quoteString(name)}]`,
        `@e[${above}] if data entity @s Owner`,
        `@e[${above}] if data entity @s CustomName`,
      ]) {
        const reply = await this.rcon.read(
          `execute in ${dimension} as ${who} unless entity @s[${layers(min.y, 0)}] run ${namespace}data get entity @s UUID`,
        );
        if (reply.includes('[I;')) return 'It changes the ground under another player, a pet or a named animal.';
      }
    }
    return null;
  }
}
