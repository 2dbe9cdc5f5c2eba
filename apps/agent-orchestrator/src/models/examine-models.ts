import {
  fault,
  type Finding,
  type ModelSettings,
  ok,
  setVariableLine,
  type Settings,
  warning,
} from '@lodewright/config';
import { Failure } from '@lodewright/contracts';
import type { ConversationOptions, Turn } from './conversation.ts';
import { startConversation } from './providers.ts';

/** A local server loads its model first. The launcher waits 60 s for all findings. */
const TIMEOUT_SECONDS = 45;
const MAX_TOKENS = 1_000;

/** The start of a real run of each role, with a prompt that asks for one tool call, or for one word if it has no tools. */
export type Probes = Record<ModelSettings['role'], Omit<ConversationOptions, 'maxTokens'>>;

async function call(model: ModelSettings, key: string, probe: Probes['agent'], signal: AbortSignal): Promise<Turn> {
  const conversation = await startConversation(model, key, { ...probe, maxTokens: MAX_TOKENS });
  const ignore = (): void => undefined;
  return conversation.next({ signal, maxAttempts: 1, onText: ignore, onRetry: ignore, onTokens: async () => {} });
}

async function examineModel(model: ModelSettings, probe: Probes['agent']): Promise<Finding> {
  const { role, 'api-key-env': variable, needsKey } = model;
  const [check, key] = [role === 'agent' ? 'model' : role, process.env[variable]?.trim() ?? ''];
  if (needsKey && !key) {
    const message = `${variable} is not set, so ${role === 'agent' ? '!agent' : 'the companion'} cannot work. All else can. Set it before you start:`;
    return warning(check, message, setVariableLine(variable, 'YOUR-KEY'));
  }
  if (!/^[\x21-\x7e]*$/.test(key))
    return fault(check, `${variable} has a space or an odd character in it. Copy the key again.`);
  const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  try {
    const { end, stopReason } = await call(model, key, probe, signal);
    if (probe.tools.length === 0) return ok(check, `${model.model} answers.`);
    if (end === 'tools') return ok(check, `${model.model} answers, and calls our tools.`);
    if (end === 'cut_off') return ok(check, `${model.model} answers, and takes our tools.`);
    const fix = `Check that models.${role}.model is one that can call tools.`;
    return warning(check, `${model.model} answers, but called no tool when asked to (${stopReason}). ${fix}`);
  } catch (error) {
    if (signal.aborted)
      return warning(
        check,
        `${model.model} gave no answer in ${TIMEOUT_SECONDS} s. If it is still loading, try again.`,
      );
    if (!(error instanceof Failure)) throw error;
    return (error.code === 'model_busy' ? warning : fault)(check, error.message);
  }
}

/** One small call to each model. A brain gets none of its own if all that would be sent is as for an earlier role. */
export function examineModels({ models, companion }: Settings, probes: Probes): Promise<Finding[]> {
  const setupOf = (model: ModelSettings): string => {
    const account = [model.provider, model['base-url'], model['api-key-env']];
    // A missing key is reported once.
    const isKeyless = model.needsKey && !process.env[model['api-key-env']]?.trim();
    return JSON.stringify(isKeyless ? account : [account, model.model, model.effort, model['extra-body']]);
  };
  const used = companion.enabled ? Object.values(models) : [models.agent];
  const distinct = used.filter((model) => used.find((other) => setupOf(other) === setupOf(model)) === model);
  return Promise.all(distinct.map((model) => examineModel(model, probes[model.role])));
}
