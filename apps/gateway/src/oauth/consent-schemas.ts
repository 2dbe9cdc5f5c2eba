import { z } from 'zod';
import { newTokenSchema } from '../tokens/token-schemas.ts';

export const consentSchema = z.object({
  client: z.string().describe('The name that the client gave itself. Nothing proves it.'),
  returnsTo: z.string().describe('Where the answer is sent, and so who gets the token'),
});

export const grantSchema = newTokenSchema.pick({ servers: true }).extend({ role: z.enum(['viewer', 'operator']) });
export type Grant = z.output<typeof grantSchema>;

export const redirectSchema = z.object({ redirect: z.string().describe('Where the browser goes next') });
