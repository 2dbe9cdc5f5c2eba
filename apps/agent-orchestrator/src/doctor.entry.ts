// agent-orchestrator's part of `lodewright doctor`. It prints its findings as JSON.
import { loadSettings } from '@lodewright/config';
import { examineClaudeCode } from './agents/claude-code/examine-claude-code.ts';
import { probesFor } from './agents/probes.ts';
import { examineModels } from './models/examine-models.ts';

const settings = loadSettings(process.env);
const [models, claudeCode] = await Promise.all([
  examineModels(settings, probesFor(settings)),
  examineClaudeCode(settings),
]);
console.log(JSON.stringify([...models, claudeCode]));
