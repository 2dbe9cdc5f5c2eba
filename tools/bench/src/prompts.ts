import { calls, decides, says, turn } from '@lodewright/e2e/model';
import { Stack } from '@lodewright/e2e/stack';
import { atMost, type Figure } from './figure.ts';

type Call = ReturnType<typeof calls>;

const command = (text: string): Call => calls('run_console_command', { command: text });
const [from, to] = [
  { x: 20, y: -60, z: 20 },
  { x: 26, y: -56, z: 26 },
];
const hut = {
  origin: from,
  shapes: [{ from: { x: 0, y: 0, z: 0 }, to: { x: 6, y: 4, z: 6 }, block: 'oak_planks', hollow: true }],
};

/** The calls of each turn, as the system prompt asks for them. One more turn has the reply. */
const OPERATOR_PROMPTS: Record<string, Call[][]> = {
  'give me a diamond': [[command('give Steve diamond')]],
  'teleport me to Alex': [[command('tp Steve Alex')]],
  'build me a hut': [
    [calls('get_player', { player: 'Steve' })],
    [calls('scan_blocks', { from, to })],
    [calls('build_structure', hut)],
  ],
  'remember this place as home': [
    [calls('get_player', { player: 'Steve' }), calls('describe_tools', { names: ['memorise'] })],
    [calls('memorise', { name: 'home', location: from })],
  ],
};

function figuresOf(prompt: string, bodies: string[], limit: number): Figure[] {
  const sizes = bodies.map((body) => Buffer.byteLength(body) / 1000);
  return [
    atMost(`"${prompt}": the first request`, sizes[0] ?? NaN, 'KB', limit),
    { name: '  all its requests', value: sizes.reduce((sum, size) => sum + size), unit: 'KB' },
    { name: '  turns', value: sizes.length, unit: '' },
  ];
}

/** What everyday prompts send to the model, in Anthropic's format. The tools' results are real. */
export async function benchPrompts(): Promise<Figure[]> {
  const stack = await Stack.start();
  try {
    const [steve] = await Promise.all([stack.join('Steve'), stack.join('Alex'), stack.botJoined()]);
    const { model } = stack;
    const figures: Figure[] = [];
    for (const [prompt, turns] of Object.entries(OPERATOR_PROMPTS)) {
      model.on(prompt, ...turns.map((made) => turn(...made)), turn(says('Done.')));
      const run = await stack.run(prompt, 'Steve');
      const error = run.error ?? run.steps.find((step) => step.error)?.error;
      if (error) throw new Error(`"${prompt}" failed: ${error.message}`);
      figures.push(...figuresOf(prompt, model.bodies.splice(0), 16));
    }
    model.on('Lodewright, come here', decides({ reply: 'Coming.', task: { title: 'go to Steve', doneWhen: null } }));
    model.on('go to Steve', turn(calls('travel_to', { player: 'Steve' })), turn(says('Here I am.')));
    await steve.ask('Lodewright, come here', 'Here I am.');
    const [chat = '', ...game] = model.companionBodies;
    return [
      ...figures,
      ...figuresOf('Lodewright, come here', game, 12),
      { name: "  and the chat brain's one request", value: Buffer.byteLength(chat) / 1000, unit: 'KB' },
    ];
  } finally {
    await stack.stop();
  }
}
