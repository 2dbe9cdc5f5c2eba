import {
  denialSchema,
  denyPrompt,
  getVote,
  listRounds,
  type OutputOf,
  roundQuerySchema,
  startRound,
  type VoteView,
} from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { type Call, Endpoint, TheCall } from '../http/endpoint.ts';

@Controller()
export class VoteController {
  constructor(private readonly bus: Bus) {}

  @Endpoint('GET /v1/servers/{server}/vote', {
    role: 'viewer',
    summary: 'Show the prompt vote',
    returns: getVote.output,
  })
  getVote(@TheCall() { server }: Call): Promise<VoteView> {
    return this.bus.request(getVote, server, {});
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
  listRounds(@TheCall() { server, query }: Call<never, typeof roundQuerySchema>): Promise<OutputOf<typeof listRounds>> {
    return this.bus.request(listRounds, server, query);
  }
}
