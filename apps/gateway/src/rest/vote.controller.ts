import {
  denialSchema,
  denyPrompt,
  getVote,
  listRounds,
  type OutputOf,
  pageOf,
  peekAtBallot,
  roundQuerySchema,
  startRound,
  type VoteView,
} from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { type Call, Endpoint, TheCall } from '../http/endpoint.ts';
import { roundFor, voteFor } from '../http/redaction.ts';

const tallySchema = z.object({ number: z.number().describe("The entry's place on the ballot"), votes: z.number() });
const talliesSchema = pageOf(tallySchema).extend({ round: z.uuid().nullable().describe('The round that they are of') });
type Tally = z.infer<typeof talliesSchema>;

@Controller()
export class VoteController {
  // However many people watch, a gateway asks the game once a second.
  private readonly tallies = new LRUCache<string, Promise<Tally>>({ max: 1_000, ttl: 1_000 });

  constructor(private readonly bus: Bus) {}

  @Endpoint('GET /v1/servers/{server}/vote', {
    role: 'viewer',
    summary: 'Show the prompt vote',
    returns: getVote.output,
  })
  async getVote(@TheCall() { bearer, server }: Call): Promise<VoteView> {
    return voteFor(bearer, await this.bus.request(getVote, server, {}));
  }

  @Endpoint('GET /v1/servers/{server}/vote/tally', {
    role: 'viewer',
    summary: 'Count the votes so far. Empty unless players are voting.',
    returns: talliesSchema,
  })
  getTally(@TheCall() { server }: Call): Promise<Tally> {
    const known = this.tallies.get(server);
    if (known) return known;
    const tally = this.count(server);
    this.tallies.set(server, tally);
    return tally;
  }

  @Endpoint('POST /v1/servers/{server}/vote/start', {
    role: 'admin',
    summary: 'Start a round now',
    returns: startRound.output,
  })
  startRound(@TheCall() { server }: Call): Promise<VoteView> {
    return this.bus.request(startRound, server, {});
  }

  @Endpoint('POST /v1/servers/{server}/vote/deny', {
    role: 'operator',
    summary: "Remove a player's entry and its votes from the round",
    body: denialSchema,
    returns: denyPrompt.output,
  })
  denyPrompt(@TheCall() { server, body }: Call<typeof denialSchema>): Promise<VoteView> {
    return this.bus.request(denyPrompt, server, body);
  }

  @Endpoint('GET /v1/servers/{server}/vote/rounds', {
    role: 'viewer',
    summary: 'List the rounds that are over, newest first',
    query: roundQuerySchema,
    returns: listRounds.output,
  })
  async listRounds(
    @TheCall() { bearer, server, query }: Call<never, typeof roundQuerySchema>,
  ): Promise<OutputOf<typeof listRounds>> {
    const { items, next } = await this.bus.request(listRounds, server, query);
    return { items: items.map((round) => roundFor(bearer, round)), next };
  }

  private async count(server: string): Promise<Tally> {
    const { phase, round } = await this.bus.request(getVote, server, {});
    if (phase !== 'vote' || !round) return { items: [], next: null, round: null };
    const numbers = round.entries.flatMap(({ number, denied }) => (number === null || denied ? [] : number));
    const { votes } = await this.bus.request(peekAtBallot, server, { round: round.id, numbers });
    return {
      items: numbers.map((number, index) => ({ number, votes: votes[index] ?? 0 })),
      next: null,
      round: round.id,
    };
  }
}
