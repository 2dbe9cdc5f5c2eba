import type { Settings } from '@lodewright/config';
import { toolsFor } from '@lodewright/tools';
import type { Probes } from '../models/examine-models.ts';
import { GAME_SYSTEM_PROMPT, gameToolbox } from './companion/game/prompt.ts';
import { Toolbox } from './loop/toolbox.ts';
import { EVERYDAY_TOOLS, SYSTEM_PROMPT } from './operator/prompt.ts';

/** What `lodewright doctor` sends each role's model: a run's real instructions and tools. No call is carried out. */
export function probesFor({ directories }: Settings): Probes {
  const means = { hasBot: true, hasDirectories: directories.length > 0 };
  const operator = new Toolbox(toolsFor({ role: 'operator' }, null), { ...means, everyday: EVERYDAY_TOOLS });
  const companion = gameToolbox(toolsFor({ role: 'companion' }, null));
  const prompt = 'Request:\nCall describe_tools for "goals".';
  return {
    agent: { system: SYSTEM_PROMPT, tools: operator.offered, prompt },
    'game-brain': { system: GAME_SYSTEM_PROMPT, tools: companion.offered, prompt, oneCallATurn: true },
    'chat-brain': { system: 'Answer in one word.', tools: [], prompt: 'Request:\nSay hello.' },
  };
}
