import { z } from 'zod';
import { names } from './fields.ts';

export const companion = z
  .strictObject({
    owners: names()
      .default([])
      .describe('Names or UUIDs of those who may command the bot, beside operators. With none, everybody may.'),
    'hit-back': z.boolean().default(true).describe('Whether the bot may use the gesture `hit`.'),
  })
  .prefault({});
