import {
  COMMAND_LIFETIME_MINUTES,
  commandTaken,
  Failure,
  getServerStatus,
  type InputOf,
  installClaudeCode,
  operatorCommand,
  outside,
  plainWording,
  type PlayerCommand,
  type Principal,
  say,
  type startRun,
} from '@lodewright/contracts';
import { Bus, Handles, inBackground, type Origin, SettingsStore, toFailure } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { canConverse, Conversations } from '../../runs/conversations/conversations.ts';
import { RunUndoer } from '../../runs/run-undoer.ts';
import { RunsService } from '../../runs/runs.service.ts';
import { UsageTracker } from '../../runs/usage/usage-tracker.ts';
import { RuleCommands } from '../rules/rule-commands.ts';
import { AdminReports } from './admin-reports.ts';
import { parseAgentRequest } from './agent-request.ts';
import { SettingsReload } from './settings-reload.ts';
import { statusReport } from './status-report.ts';
import { undoReport } from './undo-report.ts';

type Request = Omit<InputOf<typeof startRun>, 'principal'> & { mustWait?: boolean };

const red = (message: string): string => `<red>${outside(plainWording(message))}</red>`;

/** What operators type in the game. mc-connector has already proven who they are. */
@Controller()
export class OperatorCommands {
  constructor(
    private readonly runs: RunsService,
    private readonly reloading: SettingsReload,
    private readonly usageTracker: UsageTracker,
    private readonly settings: SettingsStore,
    private readonly bus: Bus,
    private readonly undoer: RunUndoer,
    private readonly reports: AdminReports,
    private readonly conversations: Conversations,
    private readonly rules: RuleCommands,
  ) {}

  @Handles(operatorCommand)
  handle(command: PlayerCommand, { serverId }: Origin): Promise<void> {
    return command.name === 'agent' ? this.agent(command, serverId) : this.admin(command, serverId);
  }

  private agent(command: PlayerCommand, serverId: string): Promise<void> {
    return this.respond(command, serverId, async () => {
      const { name, uuid } = command.player;
      const principal = { role: 'operator', id: `player:${uuid}`, name } as const;
      const { mustWait, ...request } = await this.requestOf(command, principal, serverId);
      // The run takes the command's id, so a command that is delivered twice still runs once.
      await this.runs.start(command.id, serverId, { ...request, player: name, principal });
      return mustWait ? '<gray>This waits for your last prompt. !agent fresh runs one beside it.' : null;
    });
  }

  private async requestOf({ id, text, run }: PlayerCommand, principal: Principal, serverId: string): Promise<Request> {
    if (run) {
      const { mode } = await this.runs.get({ id: run, servers: [serverId] });
      return { mode: mode as Request['mode'], prompt: text, follows: run };
    }
    const { isFresh, ...request } = parseAgentRequest(text);
    const goesOn = !isFresh && canConverse({ ...request, principal });
    const last = goesOn ? await this.conversations.lastOf(principal, serverId, id) : undefined;
    return { ...request, follows: last?.id, mustWait: last?.finishedAt === null };
  }

  private admin(command: PlayerCommand, serverId: string): Promise<void> {
    return this.respond(command, serverId, async () => {
      switch (command.text.toLowerCase().replace(/\s+/g, ' ')) {
        case 'stop':
          return this.stop(serverId);
        case 'status':
          return this.status(serverId);
        case 'undo':
        case 'undo force':
          return this.undo(command, serverId);
        case 'lag':
          return this.answerLater(command, serverId, () => this.reports.lag(command.player, serverId));
        case 'snapshot':
          return this.answerLater(command, serverId, (tell) => this.reports.snapshot(command.player, serverId, tell));
        case 'rules':
          return this.rules.list(serverId);
        case 'rules off':
          return this.rules.switchAllOff(serverId, command.player);
        case 'rules on':
          return this.rules.switchBackOn(serverId);
        case 'reloadconfig':
          return this.reload();
        case 'claudeinstall':
          await this.bus.request(installClaudeCode, serverId, { player: command.player.name });
          return null;
        default:
          return red(
            'Use one of: !admin stop, !admin status, !admin undo [force], !admin lag, !admin snapshot, !admin rules [off|on], !admin reloadconfig, !admin claudeinstall, !admin denyprompt PLAYER',
          );
      }
    });
  }

  /** Tells the player the answer or the `Failure`. Any other error, such as Postgres being down, has the event retried. */
  private async respond(command: PlayerCommand, serverId: string, work: () => Promise<string | null>): Promise<void> {
    let message: string | null;
    try {
      if (Date.now() - Date.parse(command.heardAt) > COMMAND_LIFETIME_MINUTES * 60_000) {
        throw new Failure(
          'expired',
          `A command of yours waited over ${COMMAND_LIFETIME_MINUTES} minutes and was dropped. Send it again.`,
        );
      }
      message = await work();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      message = red(error.message);
    }
    this.bus.announce(commandTaken, serverId, { id: command.id });
    if (message)
      inBackground('answer a command', this.bus.request(say, serverId, { message, player: command.player.name }));
  }

  /** It goes on in the background, so that `admin stop` does not wait behind it. */
  private answerLater(
    { player }: PlayerCommand,
    serverId: string,
    work: (tell: (message: string) => void) => Promise<string>,
  ): null {
    const tell = (message: string): void =>
      inBackground('answer a command', this.bus.request(say, serverId, { message, player: player.name }));
    work(tell).then(tell, (error: unknown) => tell(red(toFailure(error).message)));
    return null;
  }

  private async stop(serverId: string): Promise<string> {
    const count = await this.runs.cancel({ serverId });
    return count === 0 ? '<gray>Nothing is running.' : `<gray>Stopping ${count} ${count === 1 ? 'run' : 'runs'}.`;
  }

  private async status(serverId: string): Promise<string> {
    const [server, running, queued, today] = await Promise.all([
      this.bus.request(getServerStatus, serverId, {}),
      this.runs.count(serverId, 'running'),
      this.runs.count(serverId, 'queued'),
      this.usageTracker.today(serverId),
    ]);
    return statusReport({ server, running, queued, today, budget: this.settings.current.budget });
  }

  /** It goes on in the background, so that `admin stop` does not wait behind it. */
  private async undo(
    { player: { name, uuid }, text, run: id }: PlayerCommand,
    serverId: string,
  ): Promise<string | null> {
    const run = await (id ? this.runs.get({ id, servers: [serverId] }) : this.undoer.newestToUndo(serverId));
    if (!run) return '<gray>No recent run has anything to undo.';
    const principal = { role: 'operator', id: `player:${uuid}`, name } as const;
    const told = this.undoer
      .undoFully(run.id, serverId, principal, /force/i.test(text))
      .then(
        (report) => undoReport(run.prompt, report, id !== undefined),
        (error: unknown) => red(toFailure(error).message),
      )
      .then((message) => this.bus.request(say, serverId, { message, player: name }));
    inBackground('undo a run', told);
    return null;
  }

  private async reload(): Promise<string> {
    const { services } = await this.reloading.reload();
    const notes = services.flatMap(({ service, message }) => (message ? red(`${service}: ${message}`) : []));
    const heading = services.every(({ applied }) => applied)
      ? '<green>Settings reloaded.</green>'
      : 'Settings reloaded in part.';
    return [heading, ...notes.slice(0, 5)].join('<newline>');
  }
}
