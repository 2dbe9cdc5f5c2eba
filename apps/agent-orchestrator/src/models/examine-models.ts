import {
  fault,
  type Finding,
  type ModelSettings,
  ok,
  setVariableLine,
  type Settings,
  warning,
} from '@lodewright/config';
import { PROVIDERS } from './providers.ts';

const TIMEOUT_MS = 10_000;

async function examineModel(model: ModelSettings): Promise<Finding> {
  const { role, 'api-key-env': variable, needsKey } = model;
  const [check, key] = [role === 'agent' ? 'model' : role, process.env[variable]?.trim() ?? ''];
  if (needsKey && !key) {
    const message = `${variable} is not set, so ${role === 'agent' ? '!agent' : 'the companion'} cannot work. All else can. Set it before you start:`;
    return warning(check, message, setVariableLine(variable, 'YOUR-KEY'));
  }
  if (!/^[\x21-\x7e]*$/.test(key))
    return fault(check, `${variable} has a space or an odd character in it. Copy the key again.`);
  const { url, headers } = (await PROVIDERS[model.provider]()).listModels(model, key);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(url, { headers, redirect: 'manual', signal }).catch(() => undefined);
  await response?.body?.cancel();
  if (!response)
    return fault(check, `The model's API does not answer. Check the network, and models.${role}.base-url.`);
  if ([401, 403].includes(response.status))
    return fault(check, `The model's API refuses the key. Put a valid one in ${variable}.`);
  return response.ok
    ? ok(check, `The API answers${key ? ' and accepts the key' : ''}. The model is ${model.model}.`)
    : warning(
        check,
        `The API lists no models (HTTP ${response.status}), so the key is unchecked. Try it with: lodewright run hello`,
      );
}

/** A brain is examined only if its address or key is not the agent's. */
export function examineModels({ models, companion }: Settings): Promise<Finding[]> {
  const accountOf = (model: ModelSettings): string => [model.provider, model['base-url'], model['api-key-env']].join();
  const used = companion.enabled ? Object.values(models) : [models.agent];
  const distinct = used.filter((model) => used.find((other) => accountOf(other) === accountOf(model)) === model);
  return Promise.all(distinct.map(examineModel));
}
