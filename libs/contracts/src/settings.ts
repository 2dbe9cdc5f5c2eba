import { z } from 'zod';
import { defineNews, defineRequest, nothing, SERVICE_NAMES } from './messages.ts';

export const reloadReportSchema = z.object({
  service: z.enum(SERVICE_NAMES),
  server: z.string().nullable().describe("A connector's server"),
  applied: z.boolean(),
  message: z.string().nullable().describe('Why the old settings were kept, or what still needs a restart'),
});
export type ReloadReport = z.infer<typeof reloadReportSchema>;

/** Checks the settings file, and only if it is valid has every service read it again. */
export const reloadSettings = defineRequest({
  service: 'agent-orchestrator',
  name: 'reload-settings',
  effect: 'write',
  input: nothing,
  output: z.object({ services: z.array(reloadReportSchema) }),
});

/** Sent to `PLATFORM`. Every replica reads its settings again, and answers with a report. */
export const settingsChanged = defineNews('settings-changed', nothing);
