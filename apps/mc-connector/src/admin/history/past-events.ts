import type { HistoryEntry, Player } from '@lodewright/contracts';
import {
  accountInDisplayName,
  type AnnouncementReader,
  type LogLine,
  normaliseUuid,
  parseLogEvent,
} from '@lodewright/minecraft';
import { createHash } from 'node:crypto';
import { DETECTORS } from '../../game/events/detectors.ts';
import type { Detector } from '../../game/events/kinds/detector.ts';
import { withoutSystemPrefix } from '../../game/events/kinds/messages.ts';

const LOGIN = /^UUID of player (\S{1,32}) is ([\da-f-]{36})$/;
const MAX_ACCOUNTS = 100_000;

/** Turns the lines of old logs into events, by the same detectors as live ones. Give it every line, in order. */
export class PastEvents {
  private readonly uuids: Map<string, string>;
  /** How often each event has been seen in the present second. */
  private repeats = { at: 0, counts: new Map<string, number>() };

  constructor(
    private readonly serverId: string,
    private readonly announcements: AnnouncementReader,
    accounts: Player[],
  ) {
    this.uuids = new Map(accounts.map(({ name, uuid }) => [name, uuid]));
  }

  of(line: LogLine, at: number): HistoryEntry[] {
    const [, name, uuid] = LOGIN.exec(line.message) ?? [];
    const event = parseLogEvent(line);
    const named = name ?? (event?.type === 'joined' ? event.name : undefined);
    if (named && this.uuids.size < MAX_ACCOUNTS) this.uuids.set(named, uuid ?? this.uuids.get(named) ?? '');
    // The game also logs this for those whom it turns away, under their profile and address.
    if (event?.type === 'left' && !this.uuids.has(event.name)) return [];

    let ask = (detector: Detector): object | false | undefined => detector.fromLog?.(event, line);
    if (event?.type === 'chat') {
      const words = new Set([event.displayName, ...event.displayName.split(/[^\w.]+/)]);
      const player = accountInDisplayName(
        event.displayName,
        [...words].flatMap((word) => this.account(word) ?? []),
      );
      ask = (detector) => player && detector.fromChat?.(player, event.text);
    }
    // With nobody to ask whether they lie dead, only a line that begins with the bare name is believed.
    const message = withoutSystemPrefix(line.message);
    const player = !event && line.level === 'INFO' && this.account(message.split(' ', 1)[0] ?? '');
    const { key, values = [] } = (player && this.announcements.read(message)) || {};
    if (player && key && values[0] === player.name)
      ask = (detector) => detector.fromAnnouncement?.({ key, player, subject: values.at(-1) ?? '', message });

    return DETECTORS.flatMap((detector) => {
      const data = ask(detector) as Pick<HistoryEntry, 'player'> | false | undefined;
      if (!data) return [];
      const player = data.player && { name: data.player.name, uuid: this.uuids.get(data.player.name) || undefined };
      const entry = { ...data, player, kind: detector.kind, at: new Date(at).toISOString(), proved: false };
      return { ...entry, id: this.idOf(entry, at) };
    });
  }

  private account(name: string): Player | undefined {
    const uuid = this.uuids.get(name);
    return uuid === undefined ? undefined : { name, uuid };
  }

  /** The same each time that the log is read, so that an import which was cut off can be begun again. */
  private idOf(entry: Omit<HistoryEntry, 'id'>, at: number): string {
    if (this.repeats.at !== at) this.repeats = { at, counts: new Map() };
    const key = JSON.stringify([this.serverId, { ...entry, player: entry.player?.name }]);
    const count = (this.repeats.counts.get(key) ?? 0) + 1;
    this.repeats.counts.set(key, count);
    const hash = createHash('sha256').update(`${count} ${key}`).digest('hex');
    return normaliseUuid(`${hash.slice(0, 12)}8${hash.slice(12, 15)}8${hash.slice(15, 30)}`) ?? '';
  }
}
