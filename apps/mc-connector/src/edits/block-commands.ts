import { Failure } from '@lodewright/contracts';
import { addPoints, type Box, type Link, parseCommand, type Point, printBox, printPoint } from '@lodewright/minecraft';
import { SettingsStore } from '@lodewright/service';
import { OVERWORLD } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { ConsoleFeedback, type Feedback } from '../feedback/console-feedback.ts';
import { GameData } from '../game-data/game-data.ts';
import { CommandGate } from '../gate/command-gate.ts';
import { Rcon } from '../rcon/rcon.ts';
import { Pacer } from './pacer.ts';

/** The game's default, the most that `execute if blocks` takes, and about what fits in a tick. */
const USUAL_LIMIT = 32_768;
const LIMIT_RULES = ['commandModificationBlockLimit', 'max_block_modifications'];

/** The game parses what follows this, and runs it for nobody. */
const NOBODY = 'execute if entity @a[tag=x,tag=!x] run';

export const FILLED = /^(?:Successfully filled|No blocks were filled)/;
const CLONED = /^(?:Successfully cloned|No blocks were cloned)/;

/** Our own commands on blocks. All edits share one pace. */
@Injectable()
export class BlockCommands {
  /** The game rule's limit on one `fill` or `clone`, as last read. Infinity if the server does not tell. */
  serverLimit = Infinity;
  /** Whether `fill` and `clone` can leave out block updates, as from 1.21.5. */
  readonly hasStrict: () => Promise<boolean>;
  private readonly pacer: Pacer;

  constructor(
    private readonly rcon: Rcon,
    private readonly gate: CommandGate,
    private readonly feedback: ConsoleFeedback,
    data: GameData,
    settings: SettingsStore,
  ) {
    this.pacer = new Pacer(() => settings.current.building['tick-share-percent'] / 100);
    this.hasStrict = data.cached(() => this.parses('setblock 0 0 0 air strict'));
  }

  /** The most blocks that we give one command. */
  get limit(): number {
    return Math.min(this.serverLimit, USUAL_LIMIT);
  }

  /** The longest command that `run` takes in a dimension. */
  maxBytesIn(dimension: string): number {
    return this.rcon.maxOwnCommandBytes - `execute in ${dimension} run minecraft:`.length;
  }

  async readLimit(): Promise<void> {
    for (const rule of LIMIT_RULES) {
      const value = /is currently set to:? (-?\d+)/.exec(await this.rcon.read(`gamerule ${rule}`))?.[1];
      if (value) return void (this.serverLimit = Math.max(1, Number(value)));
    }
    this.serverLimit = Infinity;
  }

  async parses(command: string): Promise<boolean> {
    return !(await this.rcon.read(`${NOBODY} ${await this.gate.innerNamespace()}${command}`)).includes('<--[HERE]');
  }

  /** The server's words for what is wrong with a command's syntax. The command does not run either way. */
  async complaintAbout(links: Link[]): Promise<Feedback | undefined> {
    const sent = await this.gate.spell([...parseCommand(`${NOBODY} list`).slice(0, 1), ...links]);
    const reply = await this.rcon.run(sent.text);
    return reply.includes('<--[HERE]') ? this.feedback.read(reply, sent) : undefined;
  }

  paced<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.pacer.run(work);
  }

  /** Throws unless the reply is as expected. */
  async run(dimension: string, command: string, expected: RegExp): Promise<string> {
    const text =
      dimension === OVERWORLD ? command : `execute in ${dimension} run ${await this.gate.innerNamespace()}${command}`;
    const reply = await this.pacer.run(() => this.rcon.write(text));
    if (!expected.test(reply)) throw await this.rejected(command, reply);
    return reply;
  }

  /** An `execute if`. */
  async test(dimension: string, condition: string): Promise<boolean> {
    const reply = await this.ask(dimension, condition);
    if (!/^Test (?:passed|failed)/.test(reply)) throw await this.rejected('execute if', reply);
    return reply.startsWith('Test passed');
  }

  /** A dimension that is gone has none. */
  async hasEntity(dimension: string, selector: string): Promise<boolean> {
    return !/^(?:Test failed|Unknown dimension)/.test(await this.ask(dimension, `entity ${selector}`));
  }

  async isInWorld(dimension: string, point: Point): Promise<boolean> {
    return !(await this.ask(dimension, `block ${printPoint(point)} air`)).startsWith('That position is out');
  }

  async clone(dimension: string, box: Box, offset: Point, mask = 'replace'): Promise<void> {
    const strict = (await this.hasStrict()) ? ' strict' : '';
    await this.run(
      dimension,
      `clone ${printBox(box)} ${printPoint(addPoints(box.min, offset))}${strict} ${mask}`,
      CLONED,
    );
  }

  matches(dimension: string, box: Box, offset: Point, mode: 'all' | 'masked' = 'all'): Promise<boolean> {
    return this.test(dimension, `blocks ${printBox(box)} ${printPoint(addPoints(box.min, offset))} ${mode}`);
  }

  private ask(dimension: string, condition: string): Promise<string> {
    return this.pacer.run(() => this.rcon.read(`execute in ${dimension} if ${condition}`));
  }

  private async rejected(command: string, reply: string): Promise<Failure> {
    if (reply.startsWith('Unknown dimension'))
      return new Failure('invalid_input', 'The server has no such dimension. get_registry_values lists them.');
    const [name = ''] = command.split(' ');
    const { feedback } = await this.feedback.read(reply, { text: command, vanilla: name, start: 0 });
    return new Failure(
      'refused_by_server',
      `The server did not carry out "${name}". It said: ${feedback || 'nothing'}`,
    );
  }
}
