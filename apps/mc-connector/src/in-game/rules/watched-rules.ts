import { type Happening, type InputOf, type RuleTrigger, ruleTriggered, type WatchedRule } from '@lodewright/contracts';
import { Bus, inBackground, log, retryUnavailable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { ServerConfig } from '../../server/config/server-config.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { KeyValueStore } from '../../server/store/key-value-store.ts';

const KEY = 'rules';
const MAX_WAITING = 5_000;

/** A trigger, by its rule's id and its place in that rule's list. */
export type Target = InputOf<typeof ruleTriggered>['rules'][number];
export type Chain = InputOf<typeof ruleTriggered>['chain'];

type KeyOf<Union> = Union extends unknown ? keyof Union : never;
export type Listening<Key extends KeyOf<RuleTrigger>> = Target & { on: Extract<RuleTrigger, Record<Key, unknown>> };

/** The server's rules as agent-orchestrator last told them. They are stored, so that triggers are seen while it is away. */
@Injectable()
export class WatchedRules {
  /** Undefined until they are known. Nothing is cleared away before then. */
  all?: WatchedRule[];
  private readAt = 0;
  private readonly listeners: (() => Promise<unknown>)[] = [];
  private changing: Promise<unknown> = Promise.resolve();
  private sending: Promise<unknown> = Promise.resolve();
  private waiting = 0;

  constructor(
    private readonly bus: Bus,
    private readonly config: ServerConfig,
    private readonly rcon: Rcon,
    private readonly store: KeyValueStore,
  ) {
    rcon.onConnect(() =>
      inBackground(
        'take up the rules',
        this.inTurn(() => this.resume()),
      ),
    );
  }

  /** Called when the rules change, and at each login to RCON. */
  onChange(listener: () => Promise<unknown>): void {
    this.listeners.push(listener);
  }

  /** Resolves once the game is watched for them. Of two replicas' lists, the one that was read later counts. */
  replace(rules: WatchedRule[], readAt: number): Promise<void> {
    return this.inTurn(async () => {
      const isNews = readAt >= this.readAt && JSON.stringify(rules) !== JSON.stringify(this.all);
      this.readAt = Math.max(readAt, this.readAt);
      if (!isNews) return;
      await this.store.put(KEY, rules);
      this.all = rules;
      await this.tellListeners();
    });
  }

  /** The triggers of one form, of the rules that are switched on. */
  listeningFor<Key extends KeyOf<RuleTrigger>>(key: Key): Listening<Key>[] {
    return (this.all ?? []).flatMap(({ id, enabled, on }) =>
      enabled ? on.flatMap((each, trigger) => (key in each ? [{ id, trigger, on: each } as Listening<Key>] : [])) : [],
    );
  }

  isOn(id: string): boolean {
    return this.all?.some((rule) => rule.id === id && rule.enabled) ?? false;
  }

  /** Records happenings in the order of these calls, however long each takes to complete. A rule fires once for each. */
  fire(targets: Target[], happening: Happening | Promise<Happening | undefined>, chain: Chain = []): void {
    const completed = Promise.resolve(happening).catch(() => undefined);
    if (targets.length === 0 || this.waiting >= MAX_WAITING) return;
    if (++this.waiting === MAX_WAITING) log.warn("Rules' triggers come too fast, and some are dropped");
    const id = randomUUID();
    const best = targets.toSorted((a, b) => Number(a.isUnproved ?? false) - Number(b.isUnproved ?? false));
    const rules = best
      .filter((target, index) => best.findIndex((other) => other.id === target.id) === index)
      .map(({ id, trigger, isUnproved }) => ({ id, trigger, isUnproved }));
    const sent = this.sending.then(async () => {
      const ready = await completed;
      if (!ready) return;
      const data = { id, happening: ready, chain, rules };
      await retryUnavailable(() => this.bus.record(ruleTriggered, this.config.serverId, id, data));
    });
    inBackground("record a rule's trigger", sent);
    this.sending = sent.catch(() => undefined).then(() => this.waiting--);
  }

  private async resume(): Promise<void> {
    this.all ??= (await this.store.get<WatchedRule[]>(KEY)) ?? undefined;
    if (this.all) await this.tellListeners();
  }

  private async tellListeners(): Promise<void> {
    if (this.rcon.link.status.state !== 'connected') return;
    for (const listener of this.listeners)
      await listener().catch((error: Error) => log.warn(`The rules are not fully in force: ${error.message}`));
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const turn = this.changing.then(work);
    this.changing = turn.catch(() => undefined);
    return turn;
  }
}
