import { getWorldId, inspectPlayer, type Place, plainWording, type Writer } from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import type { Ask, Caller } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { trustOf } from './trust.ts';

export interface World {
  worldId: string;
  writer: Writer;
  ask: Ask;
}

/** Memory never asks the game, so what it needs to know of the world is fetched here. */
@Injectable()
export class Worlds {
  constructor(private readonly bus: Bus) {}

  async of(caller: Pick<Caller, 'serverId' | 'principal' | 'tainted'> & { contextId?: string }): Promise<World> {
    // Added here, so that no tool can forget to say who is reading, or which bot is asking.
    const ask: Ask = (contract, input) =>
      this.bus.request(
        contract,
        caller.serverId,
        contract.service === 'memory'
          ? Object.assign({}, input, { reader: caller.principal })
          : Object.assign({ bot: caller.principal.bot }, input),
      );
    const { worldId } = await ask(getWorldId, {});
    const runId = caller.principal.role === 'vote-winner' ? caller.contextId : undefined;
    return { worldId, ask, writer: { worldId, principal: caller.principal, trust: trustOf(caller), runId } };
  }

  /** Where a player is, or with no name the bot. Undefined if they are not in the game. */
  async placeOf({ ask }: World, player: string | undefined): Promise<Place | undefined> {
    const found = await ask(inspectPlayer, { player }).catch(() => undefined);
    return found?.place ? { ...found.place, dimension: plainWording(found.place.dimension) } : undefined;
  }
}
