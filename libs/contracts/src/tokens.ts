import { z } from 'zod';
import { defineNews } from './messages.ts';

/** Sent to `PLATFORM`, so that every gateway drops the token, or the sign-in, from its cache and ends its streams. */
export const tokenRevoked = defineNews('token-revoked', z.object({ id: z.uuid() }));
