import { Failure } from '@lodewright/contracts';
import {
  explainRefusal,
  hasSideEffects,
  type Link,
  mayReachArea,
  SAVED_AREA,
  selectorNearArea,
} from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { BlockCommands } from '../commands/block-commands.ts';
import { Journal } from '../journal/journal.ts';
import { CommandOrigins } from './command-origins.ts';

/** The game's commands, other than block edits, that can change a place, load it or move something there. */
const ACTS_ON_A_PLACE =
  /^(?:data|fillbiome|forceload|item|loot|place|setworldspawn|spawnpoint|spreadplayers|summon|teleport)$/;

const UNBOUNDED =
  'Nothing ran: its place cannot be resolved, and it leads far from there or into another dimension, so it could reach the copies kept for undo. Use absolute coordinates.';

/** Keeps console commands out of the saved area. */
@Injectable()
export class SavedAreaGuard {
  constructor(
    private readonly origins: CommandOrigins,
    private readonly journal: Journal,
    private readonly commands: BlockCommands,
  ) {}

  /** Throws `refused`. A block edit's own regions are checked once they are resolved. */
  async check(command: string, links: Link[]): Promise<void> {
    const { area } = this.journal;
    if (mayReachArea(command, [], area)) throw reserved();
    const actsOnAPlace = ACTS_ON_A_PLACE.test(links.at(-1)?.vanilla ?? '') || links.some(hasSideEffects);
    if (links.length === 1 || !actsOnAPlace) return;
    const places = await this.origins.placesOf(links);
    if (!places) return this.checkUnresolved(command, links);
    const positions = places.flatMap(({ position }) => position ?? []);
    if (mayReachArea(command, positions, area)) throw reserved();
  }

  /** It starts from some entity, so it is safe if it goes only a short way, and no entity is that near. */
  async checkUnresolved(command: string, links: Link[]): Promise<void> {
    const selector = selectorNearArea(command, this.journal.area);
    // A change of dimension can multiply a position by eight.
    const steps = links.flatMap((link) => link.steps);
    const crosses = steps.some((step, index) => index > 0 && step.startsWith('in '));
    if (!selector || crosses) throw new Failure('refused', UNBOUNDED);
    const parts = (await this.journal.all()).flatMap((edit) => (edit.expired ? [] : edit.parts));
    for (const dimension of new Set(parts.map((part) => part.dimension)))
      if (await this.commands.hasEntity(dimension, selector)) throw reserved();
  }
}

const reserved = (): Failure => new Failure('refused', explainRefusal(SAVED_AREA));
