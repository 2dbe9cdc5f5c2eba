import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePorts } from './game-server.ts';
import { ROOT } from './stack.ts';
import { tinyModel } from './tiny-gguf.ts';
import { until } from './until.ts';

/** Where tools/scripts/install-llama-server.sh puts it. */
const PROGRAM = join(process.env.LODEWRIGHT_LLAMA_CPP ?? join(ROOT, '.llama-cpp'), 'bin/llama-server');

/** With CI set, a test fails without the program instead of being skipped. */
export const lacksLlamaServer = !existsSync(PROGRAM) && !process.env.CI;

/** It shows tools by name alone, to keep prompts short. The server builds its grammar from their schemas all the same. */
const CHAT_TEMPLATE = `{%- if tools %}Tools:{% for tool in tools %} {{ tool.function.name }}{% endfor %}{% endif %}
{%- for message in messages %}<|im_start|>{{ message.role }}
{{ message.content or '' }}
{%- for call in message.tool_calls or [] %}<tool_call>
{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}
</tool_call>{% endfor %}<|im_end|>
{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant
{% endif %}`;

/** The real llama.cpp server on loopback, with a model of random weights and one token for each byte. */
export async function startLlamaServer(
  folder: string,
  context: number,
): Promise<{ url: string; stop(): Promise<void> }> {
  if (!existsSync(PROGRAM)) throw new Error(`${PROGRAM} is missing. Run: bash tools/scripts/install-llama-server.sh`);
  const [file, [port]] = [join(folder, 'tiny.gguf'), await freePorts(1)];
  writeFileSync(file, tinyModel(context, CHAT_TEMPLATE));
  const flags = `--host 127.0.0.1 --port ${port} --ctx-size ${context} --parallel 1 --threads 1 --seed 1 --jinja --offline`;
  const child = spawn(PROGRAM, ['--model', file, ...flags.split(' ')], {
    env: { HOME: folder },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  child.stderr.on('data', (text: Buffer) => (log = (log + text.toString()).slice(-3_000)));
  const [url, ended] = [`http://127.0.0.1:${port}`, once(child, 'exit')];
  await until(
    'llama-server',
    async () => child.exitCode !== null || child.signalCode || (await fetch(`${url}/health`)).ok,
    90_000,
  );
  if (child.exitCode !== null || child.signalCode) throw new Error(`llama-server ended:\n${log}`);
  return { url, stop: async () => void (child.kill('SIGKILL'), await ended) };
}
