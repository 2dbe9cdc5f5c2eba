import { Failure, outside, type Player, type ToolOutcome } from '@lodewright/contracts';
import { listSnapshots, serverHealth, snapshotWorld, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Contexts } from '../../door/contexts/contexts.ts';
import { Door } from '../../door/door.ts';

type SnapshotView = ToolOutput<typeof snapshotWorld>;
type Call = <Result>(tool: string, input: object) => Promise<Result>;

const WAIT_SECONDS = 50;
const CAUSES_SHOWN = 4;

const lines = (...all: string[]): string => all.join('<newline>');
const grey = (text: string): string => `<gray>${outside(text)}</gray>`;

/** `admin lag` and `admin snapshot`, as MiniMessage. They call the tools in the operator's name, with no model. */
@Injectable()
export class AdminReports {
  constructor(
    private readonly contexts: Contexts,
    private readonly door: Door,
  ) {}

  async lag(player: Player, serverId: string): Promise<string> {
    const call = await this.callerFor(player, serverId);
    const { tick, playersOnline, entities, lag, causes, notes } = await call<ToolOutput<typeof serverHealth>>(
      serverHealth.name,
      {},
    );
    const colour = tick && tick.averageMs > tick.targetMs ? 'red' : 'green';
    const pace = tick ? `A tick takes <${colour}>${tick.averageMs} ms</${colour}> of ${tick.targetMs}. ` : '';
    const complaints = lag.reduce((sum, { count }) => sum + count, 0);
    return lines(
      `${pace}Players: ${playersOnline}. Entities: ${entities}. Times it fell behind in the last day: ${complaints}.`,
      ...causes.slice(0, CAUSES_SHOWN).map((cause, index) => `${index + 1}. ${outside(cause)}`),
      ...notes.map(grey),
    );
  }

  /** `onSlow` is told if it does not end at once. */
  async snapshot(player: Player, serverId: string, onSlow: (message: string) => void): Promise<string> {
    const call = await this.callerFor(player, serverId);
    let view: SnapshotView | undefined = await call<SnapshotView>(snapshotWorld.name, { waitSeconds: 3 });
    if (view.status === 'running') onSlow(grey('Taking a snapshot. You will be told when it is done.'));
    while (view?.status === 'running') {
      const input: object = { id: view.id, waitSeconds: WAIT_SECONDS };
      [view] = (await call<ToolOutput<typeof listSnapshots>>(listSnapshots.name, input)).snapshots;
    }
    if (view?.status !== 'done') return `<red>${outside(view?.error?.message ?? 'The snapshot failed.')}`;
    const added = `${((view.addedBytes ?? 0) / 1e6).toFixed(1)} MB`;
    return lines(
      `<green>Snapshot taken.</green> It added ${added}, and its id is ${view.id}.`,
      ...(view.notes ?? []).map(grey),
    );
  }

  /** A person reads the answer, so no text in it is hidden. Its calls throw their `Failure`. */
  private async callerFor({ name, uuid }: Player, serverId: string): Promise<Call> {
    const principal = { role: 'operator', id: `player:${uuid}`, name } as const;
    const context = { ...(await this.contexts.open({ kind: 'rest', serverId, principal })), plainText: true };
    return async <Result>(tool: string, input: object) => {
      const { result, error }: ToolOutcome = await this.door.call(context, tool, input);
      if (error) throw new Failure(error.code, error.message);
      return result as Result;
    };
  }
}
