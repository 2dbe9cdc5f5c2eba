import { isCriterion } from '@lodewright/contracts';
import { createHash } from 'node:crypto';

const SCORE_OBJECTIVES = /\[(lw_s[0-9a-f]{10})\]/g;

export const DEATHS = 'deathCount';

/** The objective that holds a trigger's score: the one that it names, or ours for a statistic. */
export const objectiveFor = (score: string): string =>
  isCriterion(score) ? `lw_s${createHash('sha256').update(score).digest('hex').slice(0, 10)}` : score;

export const sidebarOf = (rule: string): string => `lw_r${rule.replaceAll('-', '').slice(0, 12)}`;

/** Ours for statistics, in the reply to `scoreboard objectives list`. It shows display names, and these have none. */
export const scoreObjectivesIn = (reply: string): string[] =>
  [...reply.matchAll(SCORE_OBJECTIVES)].map(([, name = '']) => name);
