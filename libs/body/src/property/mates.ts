import type { Client } from '../client/client.ts';
import type { Entity } from '../client/entities.ts';
import { distance, middleOf, type Point } from '../geometry/point.ts';
import type { MateNote } from '../ipc/connector-api.ts';

/** Near enough for one bot to get in another's way, or to pick up its drops. */
const ELBOW_ROOM = 3;
const CLAIM_MS = 20_000;
/** A block's drop appears inside it, and a mob's where it stood. */
const DROP_REACH = 2;

interface Claim {
  at: Point;
  dimension: string;
  /** The mob that it hunts. */
  mob?: number;
  /** All bots of a server run on one machine, so their clocks agree. */
  since: number;
}

/** The server's other bots: where they are, and what each has said that it is working on. */
export class Mates {
  private readonly claims = new Map<string, Claim>();
  private readonly drops = new WeakSet<Entity>();
  private own?: Claim;

  constructor(private readonly client: Client) {
    client.bot.on('entitySpawn', (item) => {
      if (item.name !== 'item' || this.claims.size === 0) return;
      const gap = ({ at, mob }: Claim): number =>
        distance(client.bot.entities[mob ?? -1]?.position ?? middleOf(at), item.position);
      const theirs = Math.min(...this.current().map(([, claim]) => gap(claim)));
      if (theirs <= DROP_REACH && theirs < (this.own ? gap(this.own) : Infinity)) this.drops.add(item);
    });
  }

  includes({ uuid = '' }: Entity): boolean {
    return this.client.rules.mates.includes(uuid);
  }

  near(at: Point, radius: number): Entity[] {
    if (this.client.rules.mates.length === 0) return [];
    const players = Object.values(this.client.bot.players).map(({ entity }) => entity as Entity | undefined);
    return players.flatMap((entity) =>
      entity && this.includes(entity) && distance(entity.position, at) <= radius ? entity : [],
    );
  }

  /** Whether one's body reaches into a block, so that nothing can be placed there. */
  standIn(at: Point): boolean {
    return this.near(at, 3).some(
      ({ position: { x, y, z } }) =>
        Math.abs(x - at.x - 0.5) < 0.8 && Math.abs(z - at.z - 0.5) < 0.8 && y < at.y + 0.99 && y + 1.8 > at.y,
    );
  }

  share(note: MateNote): void {
    if (this.client.rules.mates.length > 0) this.client.connector.tell('share', note);
  }

  /** Says which block or mob the bot is going for. The first claim holds. */
  claim({ x, y, z }: Point, mob?: Entity): void {
    this.own = { at: { x, y, z }, dimension: this.client.dimension, mob: mob?.id, since: Date.now() };
    this.share({ claim: this.own });
  }

  release(): void {
    if (this.own) this.share({ claim: null });
    this.own = undefined;
  }

  hearClaim(from: string, claim: Claim | null): void {
    if (claim) this.claims.set(from, claim);
    else this.claims.delete(from);
  }

  /** Whether a mate has gone for that block, or one beside it, before this bot did. */
  haveClaimed(at: Point): boolean {
    if (this.claims.size === 0) return false;
    const isNear = (claim: Claim): boolean => claim.mob === undefined && distance(claim.at, at) <= ELBOW_ROOM;
    const { own } = this;
    const isEarlier = (from: string, { since }: Claim): boolean =>
      !own || !isNear(own) || since < own.since || (since === own.since && from < this.client.bot._client.uuid);
    return this.current().some(([from, claim]) => isNear(claim) && isEarlier(from, claim));
  }

  hunt({ id }: Entity): boolean {
    return this.own?.mob !== id && this.current().some(([, { mob }]) => mob === id);
  }

  ownDrop(item: Entity): boolean {
    return this.drops.has(item);
  }

  private current(): [string, Claim][] {
    const { rules, dimension } = this.client;
    return [...this.claims].filter(
      ([from, claim]) =>
        rules.mates.includes(from) && claim.dimension === dimension && Date.now() - claim.since < CLAIM_MS,
    );
  }
}
