import { loadSettings, type ModelSettings } from '@lodewright/config';

const PROXY_VARIABLE = /^((https?|no)_proxy|node_use_env_proxy)$/i;

function written(settings: ModelSettings): object {
  const { provider, model, needsKey, temperature, effort } = settings;
  return {
    provider,
    model,
    'base-url': settings['base-url'],
    'api-key-env': needsKey ? settings['api-key-env'] : undefined,
    temperature: temperature ?? undefined,
    effort: effort ?? undefined,
    'extra-body': JSON.stringify(settings['extra-body']),
  };
}

/** The models of the user's own settings, for a stack that does not use the stand-in, and just the variables they need. */
export function ownModels(env: NodeJS.ProcessEnv): {
  roles: ModelSettings[];
  models: object;
  env: Record<string, string>;
} {
  const roles = Object.values(loadSettings(env).models);
  const keyless = roles.find((role) => role.needsKey && !env[role['api-key-env']]?.trim());
  if (keyless)
    throw new Error(`${keyless['api-key-env']} is not set. Set it, or choose other models in lodewright.yml.`);
  const isNeeded = (name: string): boolean =>
    PROXY_VARIABLE.test(name) || roles.some((role) => role['api-key-env'] === name);
  return {
    roles,
    models: Object.fromEntries(roles.map((role) => [role.role, written(role)])),
    env: Object.fromEntries(
      Object.entries(env).flatMap(([name, value]) => (value && isNeeded(name) ? [[name, value]] : [])),
    ),
  };
}
