import { Failure, getMemory, parseInput, shelveMemory, undefinedOn } from '@lodewright/contracts';
import type { Caller, executeCode, ToolInput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { tagNumbersIn } from '../../door/hidden-text/hiding.ts';
import { trustOf } from '../memories/trust.ts';
import { Worlds } from '../memories/worlds.ts';

type Input = ToolInput<typeof executeCode>;
type SaveAs = NonNullable<Input['saveAs']>;
type Parameters = SaveAs['parameters'];

export interface Program {
  code: string;
  args: unknown;
  /** The type of `args`, in TypeScript. */
  argsType: string;
}

const SCHEMAS: Record<Parameters[string], z.ZodType> = {
  string: z.string(),
  number: z.number(),
  boolean: z.boolean(),
  'string[]': z.array(z.string()),
  'number[]': z.array(z.number()),
};

const typeOf = (parameters: Parameters): string =>
  `{ ${Object.entries(parameters)
    .map(([name, type]) => `${name}: ${type}`)
    .join('; ')} }`;

function typed(code: string, parameters: Parameters, given: Input['args']): Program {
  const fields = Object.entries(parameters).map(([name, type]) => [name, SCHEMAS[type]] as const);
  const { args } = parseInput(z.object({ args: z.strictObject(Object.fromEntries(fields)) }), { args: given ?? {} });
  return { code, args, argsType: typeOf(parameters) };
}

/** Scripts saved under a name. One is only code: it runs with the rights of whoever calls it. */
@Injectable()
export class Skills {
  constructor(private readonly worlds: Worlds) {}

  async programFor({ code = '', skill, args, saveAs }: Input, caller: Caller): Promise<Program> {
    if (skill !== undefined) {
      const { ask, worldId } = await this.worlds.of(caller);
      const { value } = await ask(getMemory, { worldId, which: { shelf: 'script', name: skill } });
      const saved = value as { code: string; parameters: Parameters };
      return typed(saved.code, saved.parameters, args);
    }
    if (!saveAs) return { code, args: args ?? {}, argsType: 'Record<string, any>' };
    if (trustOf(caller) !== 'operator') {
      throw new Failure(
        'refused',
        "Only an operator who has read no player's text can save a skill, so nothing ran. Leave out saveAs.",
      );
    }
    if (tagNumbersIn(code).length > 0) {
      throw new Failure(
        'invalid_input',
        'A tag means nothing in a later run, so a skill cannot hold one. Pass it in args.',
      );
    }
    if (!saveAs.replace && (await this.stateOf(saveAs, code, caller)) === 'different') {
      throw new Failure(
        'conflict',
        `A different skill is saved as ${saveAs.name}, so nothing ran. Choose another name, or set saveAs.replace to overwrite it.`,
      );
    }
    return typed(code, saveAs.parameters, args);
  }

  /** True if it replaced a different skill. */
  async save(saveAs: SaveAs, { code, argsType }: Program, caller: Caller): Promise<boolean> {
    const { name, description, parameters, replace } = saveAs;
    const { ask, writer } = await this.worlds.of(caller);
    const body = `args ${argsType}. ${description}`;
    const content = { kind: 'skill' as const, title: name, body, tags: [], importance: 4, place: null };
    // Somebody may have taken the name while the code ran.
    const onlyNew = !replace && (await this.stateOf(saveAs, code, caller)) !== 'same';
    const value = { code, parameters };
    const { replaced } = await ask(shelveMemory, { writer, shelf: 'script', content, value, onlyNew });
    return replaced !== null && !isDeepStrictEqual(replaced.value, value);
  }

  private async stateOf(
    { name, parameters }: SaveAs,
    code: string,
    caller: Caller,
  ): Promise<'free' | 'same' | 'different'> {
    const { ask, worldId } = await this.worlds.of(caller);
    const saved = await ask(getMemory, { worldId, which: { shelf: 'script', name } }).catch(undefinedOn('not_found'));
    if (!saved) return 'free';
    return isDeepStrictEqual(saved.value, { code, parameters }) ? 'same' : 'different';
  }
}
