import { MAX_VISITS_AT_ONCE, recordVisits, type Visit } from '@lodewright/contracts';
import { boxAround, sizeOf } from '@lodewright/minecraft';
import { Bus, log, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { PlayerWatch, type Sighting } from '../../game/events/player-watch.ts';
import { ServerConfig } from '../../server/config/server-config.ts';

const MAX_SIDE = 24;
const MAX_LENGTH_MS = 15 * 60_000;
/** After a longer gap, nobody can say that they stayed. */
const MAX_GAP_MS = 20_000;

/** A player who stays in one place takes one row, and not one for each sighting. */
function extend(visit: Visit | undefined, { player, place: { dimension, ...point }, at }: Sighting): Visit {
  const [here, end] = [{ min: point, max: point }, new Date(at).toISOString()];
  if (visit?.dimension === dimension) {
    const box = boxAround(visit, here);
    const isRecent = at - Date.parse(visit.end) < MAX_GAP_MS && at - Date.parse(visit.start) < MAX_LENGTH_MS;
    if (isRecent && Object.values(sizeOf(box)).every((side) => side <= MAX_SIDE)) return { ...visit, ...box, end };
  }
  return { id: randomUUID(), player, dimension, ...here, start: end, end };
}

/** Puts where the players have been into history. */
@Injectable()
export class Visits {
  /** By the player's UUID. */
  private current = new Map<string, Visit>();
  /** By id. They wait here while the memory service is down. */
  private readonly unsent = new Map<string, Visit>();

  constructor(
    private readonly bus: Bus,
    private readonly config: ServerConfig,
    private readonly settings: SettingsStore,
    watch: PlayerWatch,
  ) {
    watch.onSightings((sightings) => this.note(sightings));
  }

  /** From the next sighting on, each has a new visit. */
  beginAnew(): void {
    this.current.clear();
  }

  private async note(sightings: Sighting[]): Promise<void> {
    if (this.settings.current.history.days === 0) return;
    this.current = new Map(
      sightings.map((each) => [each.player.uuid, extend(this.current.get(each.player.uuid), each)]),
    );
    for (const visit of this.current.values()) this.unsent.set(visit.id, visit);
    for (const id of [...this.unsent.keys()].slice(0, -MAX_VISITS_AT_ONCE)) this.unsent.delete(id);
    const visits = [...this.unsent.values()];
    try {
      if (visits.length > 0) await this.bus.request(recordVisits, this.config.serverId, { visits });
      for (const visit of visits) if (this.unsent.get(visit.id) === visit) this.unsent.delete(visit.id);
    } catch (error) {
      log.debug(`The players' positions are not in history yet: ${(error as Error).message}`);
    }
  }
}
