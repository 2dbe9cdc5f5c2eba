import { z } from 'zod';
import { defineEvent, defineNews } from './messages.ts';

/** Sent to `PLATFORM`, so that every gateway drops the token, or the sign-in, from its cache and ends its streams. */
export const tokenRevoked = defineNews('token-revoked', z.object({ id: z.uuid() }));

/** Sent to `PLATFORM`, once or more, so that what lasts in a revoked token's name stops. */
export const tokenEnded = defineEvent('token-ended', z.object({ id: z.uuid() }));
