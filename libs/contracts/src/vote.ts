import { z } from 'zod';
import { defineRequest, nothing } from './messages.ts';

export const getVote = defineRequest({
  service: 'prompt-vote',
  name: 'status',
  effect: 'read',
  input: nothing,
  output: z.object({ enabled: z.boolean(), phase: z.enum(['idle', 'submit', 'vote', 'running']) }),
});
