import { type Settings, settingsShape } from '@lodewright/config';
import type { ServiceName } from '@lodewright/contracts';
import { networkEnvironment, pickVariables } from '../supervisor/base-environment.ts';

/** What the launcher has set up for the services. */
export interface Resources {
  dataDir: string;
  natsUrl: string;
  databaseUrl: string;
  adminToken: string;
}

function isSetting(variable: string): boolean {
  const section = /^LODEWRIGHT_(.+?)(__|$)/.exec(variable)?.[1]?.toLowerCase().replaceAll('_', '-');
  return section !== undefined && Object.hasOwn(settingsShape.properties ?? {}, section);
}

export const modelKeyVariables = ({ models }: Settings, { needed = false } = {}): string[] => [
  ...new Set(Object.values(models).flatMap((model) => (model.needsKey || !needed ? model['api-key-env'] : []))),
];

/** Each secret goes only to the service that needs it. */
export function serviceEnvironment(
  service: ServiceName,
  env: NodeJS.ProcessEnv,
  settings: Settings,
  resources: Resources,
): NodeJS.ProcessEnv {
  // Keys that the settings do not name yet go along, so that a reload can switch to one.
  const isModelKey = (name: string): boolean => name.endsWith('_API_KEY') || modelKeyVariables(settings).includes(name);
  const isForClaudeCode = (name: string): boolean => /^LODEWRIGHT_CLAUDE.CODE__OAUTH|^CLAUDE_CONFIG_DIR$/i.test(name);
  return {
    ...networkEnvironment(env),
    ...pickVariables(env, (name) => name === 'LODEWRIGHT_CONFIG' || (isSetting(name) && !isForClaudeCode(name))),
    ...(service === 'agent-orchestrator' && pickVariables(env, (name) => isModelKey(name) || isForClaudeCode(name))),
    ...(service === 'gateway' && { LODEWRIGHT_ADMIN_TOKEN: resources.adminToken }),
    ...(service !== 'mc-connector' && { DATABASE_URL: resources.databaseUrl }),
    ...pickVariables(env, (name) => /^(NATS_(USER|PASSWORD|\w+_FILE)|OTEL_\w+)$/.test(name)),
    NATS_URL: resources.natsUrl,
    LODEWRIGHT_DATA_DIR: resources.dataDir,
  };
}
