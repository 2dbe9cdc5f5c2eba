import { Failure } from '@lodewright/contracts';
import { addPoints, type Box, type Link, parseCommand, type Point, printBox, printPoint } from '@lodewright/minecraft';
import { inBackground, SettingsStore } from '@lodewright/service';
import { OVERWORLD } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { GameData } from '../../game/data/game-data.ts';
import { inCommands, NOBODY } from '../../server/rcon/conditions.ts';
import { Rcon, SLOW_COMMAND_MS } from '../../server/rcon/rcon.ts';
import { ConsoleFeedback, type Feedback } from '../feedback/console-feedback.ts';
import { CommandGate } from '../gate/command-gate.ts';
import { Throttle } from './throttle.ts';

/** The game's default, the most that `execute if blocks` takes, and about what fits in a tick. */
const USUAL_LIMIT = 32_768;
/** An edit of no more blocks goes by the limit as last read. */
const FEW_BLOCKS = 2_048;
const LOAD_TIMEOUT_MS = 60_000;

export const FILLED = /^(?:Successfully filled|No blocks were filled)/;
export const CLONED = /^(?:Successfully cloned|No blocks were cloned)/;

export const countIn = (reply: string): number => Number(/\d+/.exec(reply)?.[0] ?? 0);

/** Our own commands on blocks. All edits share one pace. */
@Injectable()
export class BlockCommands {
  /** The game rule's limit on one `fill` or `clone`, as last read. Infinity if the server does not tell. */
  serverLimit = Infinity;
  /** Whether `fill` and `clone` can leave out block updates, as from 1.21.5. */
  readonly hasStrict: () => Promise<boolean>;
  /** Called when a command finds its chunk gone. The command did nothing, and is sent again. */
  onUnloaded: () => Promise<void> = () => Promise.resolve();
  private limitRules = ['commandModificationBlockLimit', 'max_block_modifications'];
  private readonly throttle: Throttle;

  constructor(
    private readonly rcon: Rcon,
    private readonly gate: CommandGate,
    private readonly feedback: ConsoleFeedback,
    data: GameData,
    settings: SettingsStore,
  ) {
    this.throttle = new Throttle(
      () => settings.current.building['tick-share-percent'] / 100,
      () => rcon.roundTripMs,
    );
    this.hasStrict = data.cached(async () => !(await this.complaintAbout(parseCommand('setblock 0 0 0 air strict'))));
    rcon.onConnect(() => inBackground('ask about block commands', Promise.all([this.readLimit(), this.hasStrict()])));
  }

  /** The most blocks that we give one command. */
  get limit(): number {
    return Math.min(this.serverLimit, USUAL_LIMIT);
  }

  /** The longest command that `run` takes in a dimension. */
  maxBytesIn(dimension: string): number {
    return this.rcon.maxOwnCommandBytes - `execute in ${dimension} run minecraft:`.length;
  }

  async readLimit(forBlocks = Infinity): Promise<void> {
    if (forBlocks <= Math.min(FEW_BLOCKS, this.serverLimit)) return;
    for (const rule of this.limitRules) {
      const reply = await this.rcon.read(`gamerule ${rule}`, SLOW_COMMAND_MS);
      const value = /is currently set to:? (-?\d+)/.exec(reply)?.[1];
      if (!value) continue;
      this.limitRules = [...new Set([rule, ...this.limitRules])];
      return void (this.serverLimit = Math.max(1, Number(value)));
    }
    this.serverLimit = Infinity;
  }

  /** The server's words for what is wrong with a command's syntax. The command does not run either way. */
  async complaintAbout(links: Link[]): Promise<Feedback | undefined> {
    const sent = await this.gate.spell([...parseCommand(`${NOBODY} run list`).slice(0, 1), ...links]);
    const reply = await this.rcon.run(sent.text, SLOW_COMMAND_MS);
    return reply.includes('<--[HERE]') ? this.feedback.read(reply, sent) : undefined;
  }

  paced<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.throttle.run(work);
  }

  /** Throws unless the reply is as expected. `steps` are those of an `execute` that leads to the command. */
  async run(dimension: string, command: string, expected: RegExp, steps: string[] = []): Promise<string> {
    const lead = [...(dimension === OVERWORLD ? [] : [`in ${dimension}`]), ...steps].join(' ');
    const text = lead ? `execute ${lead} run ${await this.gate.innerNamespace()}${command}` : command;
    const reply = await this.send('write', text);
    if (!expected.test(reply)) throw await this.rejected(command, reply);
    return reply;
  }

  /** An `execute if`. */
  async test(dimension: string, condition: string): Promise<boolean> {
    return (await this.measure(dimension, condition)) !== undefined;
  }

  /** The count of an `execute if` that passes. */
  async measure(dimension: string, condition: string): Promise<number | undefined> {
    const reply = await this.ask(dimension, `if ${condition}`);
    if (!/^Test (?:passed|failed)/.test(reply)) throw await this.rejected('execute if', reply);
    return reply.startsWith('Test passed') ? countIn(reply) : undefined;
  }

  /**
   * Whether every `if` and `unless` holds, in as few commands as fit. The game is silent about a failure in a chain, so
   * a chunk that is not loaded also gives false.
   */
  async passes(dimension: string, conditions: string[]): Promise<boolean> {
    for (const group of inCommands(conditions, String, this.maxBytesIn(dimension))) {
      const reply = await this.ask(dimension, group.join(' '));
      if (/<--\[HERE\]|^Unknown /.test(reply)) throw await this.rejected('execute if', reply);
      if (!reply.startsWith('Test passed')) return false;
    }
    return true;
  }

  /** A dimension that is gone has none. */
  async hasEntity(dimension: string, selector: string): Promise<boolean> {
    return !/^(?:Test failed|Unknown dimension)/.test(await this.ask(dimension, `if entity ${selector}`));
  }

  async isInWorld(dimension: string, point: Point): Promise<boolean> {
    return !(await this.ask(dimension, `if block ${printPoint(point)} air`)).startsWith('That position is out');
  }

  /** The blocks of a box that are not air. It must be within the limit. */
  async countSolid(dimension: string, box: Box): Promise<number> {
    return (await this.measure(dimension, `blocks ${printBox(box)} ${printPoint(box.min)} masked`)) ?? 0;
  }

  /** Returns how many blocks it copied. */
  async clone(dimension: string, box: Box, offset: Point, mask = 'replace', steps: string[] = []): Promise<number> {
    const strict = (await this.hasStrict()) ? ' strict' : '';
    const command = `clone ${printBox(box)} ${printPoint(addPoints(box.min, offset))}${strict} ${mask}`;
    return countIn(await this.run(dimension, command, CLONED, steps));
  }

  private ask(dimension: string, conditions: string): Promise<string> {
    return this.send('read', `execute in ${dimension} ${conditions}`);
  }

  private async send(effect: 'read' | 'write', text: string): Promise<string> {
    const deadline = Date.now() + LOAD_TIMEOUT_MS;
    for (let waitMs = 10; Date.now() < deadline; waitMs = Math.min(2 * waitMs, 1_000)) {
      const reply = await this.throttle.run(() => this.rcon[effect](text, SLOW_COMMAND_MS));
      if (!reply.startsWith('That position is not loaded')) return reply;
      await this.onUnloaded();
      await sleep(waitMs);
    }
    throw new Failure(
      'not_loaded',
      'The server did not load a chunk within a minute. A plugin may forbid it, or the server is overloaded.',
    );
  }

  private async rejected(command: string, reply: string): Promise<Failure> {
    if (reply.startsWith('Unknown dimension'))
      return new Failure('invalid_input', 'The server has no such dimension. get_registry_values lists them.');
    if (reply.startsWith('Too many blocks')) await this.readLimit();
    const [name = ''] = command.split(' ');
    const { feedback } = await this.feedback.read(reply, { text: command, vanilla: name, start: 0 });
    return new Failure(
      'refused_by_server',
      `The server did not carry out "${name}". It said: ${feedback || 'nothing'}`,
    );
  }
}
