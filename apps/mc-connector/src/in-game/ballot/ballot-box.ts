import {
  type Ballot,
  castVote,
  closeBallot,
  countBallot,
  type InputOf,
  openBallot,
  type OutputOf,
  peekAtBallot,
  showBallot,
  tendBallot,
} from '@lodewright/contracts';
import { printComponent } from '@lodewright/minecraft';
import { Bus, Handles, inBackground } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { audience } from '../../game/chat/audience.ts';
import { Chat, problem } from '../../game/chat/chat.ts';
import { BotClients } from '../../game/clients/bot-clients.ts';
import { Players } from '../../game/players/players.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { unexpectedReply } from '../../server/rcon/unexpected-reply.ts';
import { ballotMessage } from './ballot-message.ts';
import { frozenObjectiveOf, leftoverObjectives, objectiveOf, parseCount, voidVotes, votersOf } from './scores.ts';

const KEY = 'ballot';

type Done = Promise<Record<string, never>>;

/**
 * The votes are scores in the game, so they outlive any of our processes. Objectives are saved with the world, and a
 * game that crashes can bring back one that we removed: so the open round is kept in NATS, and each login removes others.
 */
@Injectable()
export class BallotBox {
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly config: ServerConfig,
    private readonly bots: BotClients,
    private readonly bus: Bus,
    private readonly chat: Chat,
    private readonly players: Players,
    private readonly rcon: Rcon,
  ) {
    const tidy = async (): Promise<void> => {
      const entry = await (await bus.bucket(config.serverId)).get(KEY);
      await this.removeAllBut(entry?.operation === 'PUT' ? entry.json<string | null>() : null);
    };
    rcon.onConnect(() => inBackground('remove leftover ballots', this.inTurn(tidy)));
  }

  @Handles(openBallot)
  open({ round }: InputOf<typeof openBallot>): Done {
    return this.inTurn(async () => {
      await this.keepOnly(round);
      await this.rcon.write(`scoreboard objectives add ${objectiveOf(round)} trigger`);
    });
  }

  @Handles(closeBallot)
  close(): Done {
    return this.inTurn(() => this.keepOnly(null));
  }

  @Handles(showBallot)
  async show({ player, ...ballot }: InputOf<typeof showBallot>): Done {
    await this.rcon.write(`scoreboard players enable @a ${objectiveOf(ballot.round)}`);
    await this.chat.show(ballotMessage(ballot), player);
    return {};
  }

  @Handles(tendBallot)
  async tend(ballot: Ballot): Promise<OutputOf<typeof tendBallot>> {
    const objective = objectiveOf(ballot.round);
    // A trigger locks after one use. When none is locked this fails, and so is not announced to operators.
    const reply = await this.rcon.write(`scoreboard players enable @a ${objective}`);
    if (reply.includes(`Unknown scoreboard objective '${objective}'`)) return { open: false };
    for (const { range, why } of voidVotes(ballot)) {
      if ((await this.countVoters(objective, range)) === 0) continue;
      const voters = votersOf(objective, range, []);
      await Promise.all([
        this.rcon.write(`tellraw ${voters} ${printComponent(problem(why), undefined)}`),
        this.rcon.write(`scoreboard players set ${voters} ${objective} 0`),
      ]);
    }
    return { open: true };
  }

  @Handles(castVote)
  async cast({ round, player, number }: InputOf<typeof castVote>): Done {
    const objective = objectiveOf(round);
    const reply = await this.rcon.write(`scoreboard players set ${audience(player)} ${objective} ${number}`);
    if (reply.includes('Unknown scoreboard objective')) return {};
    await this.chat.show([{ text: `You voted for entry ${number}.`, style: { color: 'green' } }], player);
    return {};
  }

  /** Three commands and one for each entry, however many players there are. */
  @Handles(countBallot)
  async count({ round, entries }: Ballot): Promise<OutputOf<typeof countBallot>> {
    const frozen = frozenObjectiveOf(round);
    // Copied in one command, or a player who clicked between two counts would be in both.
    await this.rcon.write(`scoreboard objectives add ${frozen} dummy`);
    await this.rcon.write(
      `execute as @a store result score @s ${frozen} run scoreboard players get @s ${objectiveOf(round)}`,
    );
    const votes = await Promise.all(entries.map(({ number }) => this.countVoters(frozen, String(number))));
    return { votes, online: (await this.players.list()).players };
  }

  @Handles(peekAtBallot)
  async peek({ round, numbers }: InputOf<typeof peekAtBallot>): Promise<OutputOf<typeof peekAtBallot>> {
    return { votes: await Promise.all(numbers.map((number) => this.countVoters(objectiveOf(round), String(number)))) };
  }

  private async countVoters(objective: string, range: string): Promise<number> {
    const voters = votersOf(
      objective,
      range,
      this.bots.accounts.map(({ name }) => name),
    );
    const count = parseCount(await this.rcon.read(`execute if entity ${voters}`));
    if (count === undefined) throw unexpectedReply('execute if entity');
    return count;
  }

  private async keepOnly(round: string | null): Promise<void> {
    await (await this.bus.bucket(this.config.serverId)).put(KEY, JSON.stringify(round));
    await this.removeAllBut(round);
  }

  private async removeAllBut(round: string | null): Promise<void> {
    const reply = await this.rcon.read('scoreboard objectives list');
    if (!reply.includes('There are ')) throw unexpectedReply('scoreboard objectives list');
    for (const name of leftoverObjectives(reply, round)) await this.rcon.write(`scoreboard objectives remove ${name}`);
  }

  private async inTurn(work: () => Promise<void>): Done {
    const turn = this.queue.then(work);
    this.queue = turn.catch(() => undefined);
    await turn;
    return {};
  }
}
