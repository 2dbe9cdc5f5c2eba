import { parseInput, type ToolOutcome } from '@lodewright/contracts';
import { toFailure } from '@lodewright/service';
import { needsBot, splitPicture, type ToolDefinition } from '@lodewright/tools';
import { z } from 'zod';
import type { ToolAnswer, ToolRequest } from '../../models/conversation.ts';
import { asModelTool, type ModelTool } from '../../models/model-tool.ts';
import { inputOf } from '../../models/openai-style.ts';
import { ResultPages } from './result-pages.ts';

/** The room for the names of the other tools. Past it, the largest toolsets are shown by their own name alone. */
export const MAX_INDEX_LENGTH = 1_150;

const callInput = z.object({ name: z.string().max(100), input: z.unknown().optional() });
const describeInput = z.object({ names: z.array(z.string().max(100)).min(1).max(100) });
const pageInput = z.object({ result: z.number().int(), page: z.number().int() });

const CALL_TOOL: ModelTool = {
  name: 'call_tool',
  description: 'Calls one of the tools that describe_tools lists. A wrong input is answered with the right form.',
  parameters: {
    type: 'object',
    properties: { name: { type: 'string' }, input: { type: 'object', additionalProperties: true } },
    required: ['name'],
  },
};

const READ_PAGE: ModelTool = {
  name: 'read_page',
  description: 'Gives another page of a long result.',
  parameters: {
    type: 'object',
    properties: { result: { type: 'integer' }, page: { type: 'integer' } },
    required: ['result', 'page'],
  },
};

function indexOf(tools: readonly ToolDefinition[]): string {
  const lines = [...new Set(tools.map(({ toolset }) => toolset))].map((toolset) => ({
    toolset,
    names: tools.flatMap((tool) => (tool.toolset === toolset ? tool.name : [])).join(' '),
  }));
  const text = (): string => lines.map(({ toolset, names }) => `${toolset}: ${names}`).join('; ');
  for (const line of lines.toSorted((a, b) => b.names.length - a.names.length))
    if (text().length > MAX_INDEX_LENGTH) line.names = '...';
  return text();
}

const describeTools = (others: readonly ToolDefinition[]): ModelTool => ({
  name: 'describe_tools',
  description: `Shows what more tools do and take, for call_tool. Give names of tools or of their groups. ${indexOf(others)}`,
  parameters: {
    type: 'object',
    properties: { names: { type: 'array', items: { type: 'string' } } },
    required: ['names'],
  },
});

/** What a run's tools can draw on. */
export interface Means {
  hasBot: boolean;
  hasDirectories: boolean;
}

export interface ToolboxOptions extends Means {
  /** Those to define in every request; by default all. */
  everyday?: readonly ToolDefinition[];
  /** The run waits for each job itself, so the model has no use for `waitSeconds` there. */
  awaitsJobs?: boolean;
  /** Without several bots to choose from, the model is not shown how to name one. */
  hasCrew?: boolean;
}

/**
 * A run's tools as its model sees them. A few are defined in every request, and the rest are described in a result when
 * it asks. So the list never changes within a run, which keeps the prompt cache with every provider. It grants nothing:
 * the door decides each call.
 */
export class Toolbox {
  readonly offered: ModelTool[];
  private readonly usable: ToolDefinition[];
  private readonly others: ToolDefinition[];
  private readonly pages = new ResultPages();

  constructor(
    permitted: readonly ToolDefinition[],
    private readonly options: ToolboxOptions,
  ) {
    const { hasBot, hasDirectories, everyday = permitted } = options;
    this.usable = permitted.filter(
      (tool) => (hasBot || !needsBot(tool)) && (hasDirectories || tool.toolset !== 'files'),
    );
    this.others = this.usable.filter((tool) => !everyday.includes(tool));
    this.offered = [
      ...this.usable.filter((tool) => everyday.includes(tool)).map((tool) => this.show(tool)),
      ...(this.others.length > 0 ? [describeTools(this.others), CALL_TOOL] : []),
      READ_PAGE,
    ];
  }

  /** The call that is meant. Steps, the door and the audit log see only this one. */
  unwrap(call: ToolRequest): ToolRequest {
    const inner = call.name === CALL_TOOL.name ? callInput.safeParse(call.input).data : undefined;
    // Some models write an object of no fixed shape as text.
    return inner ? { id: call.id, name: inner.name, input: inputOf(inner.input) } : call;
  }

  /** The outcome of a call to one of the toolbox's own tools, which touch nothing. Undefined for any other. */
  ownOutcome({ name, input }: ToolRequest): ToolOutcome | undefined {
    try {
      if (name === 'describe_tools') return { result: this.describe(parseInput(describeInput, input).names) };
      if (name === CALL_TOOL.name)
        return { error: { code: 'invalid_input', message: 'Give {"name": "A_TOOL", "input": {ITS ARGUMENTS}}.' } };
      if (name !== READ_PAGE.name) return undefined;
      const wanted = parseInput(pageInput, input);
      if (this.pages.page(wanted.result, wanted.page) !== undefined) return { result: wanted };
      return { error: { code: 'not_found', message: 'There is no such page, or no longer. Call the tool again.' } };
    } catch (error) {
      return { error: toFailure(error).toJSON() };
    }
  }

  answerTo({ id, name }: ToolRequest, { result: whole, error }: ToolOutcome): ToolAnswer {
    const { result, png } = splitPicture(whole);
    const wanted = name === READ_PAGE.name ? pageInput.safeParse(result).data : undefined;
    const page = wanted && this.pages.page(wanted.result, wanted.page);
    // A model that guessed at the arguments needs no further turn to look them up.
    const guessed = error?.code === 'invalid_input' ? this.others.find((tool) => tool.name === name) : undefined;
    const value = guessed ? { ...error, tool: this.show(guessed) } : (error ?? result);
    return { id, content: page ?? this.pages.first(JSON.stringify(value)), isError: error !== undefined, png };
  }

  private describe(names: string[]): { tools: ModelTool[]; unknown?: string[] } {
    const isCalled = (name: string, tool: ToolDefinition): boolean =>
      name === tool.name || (name === tool.toolset && this.others.includes(tool));
    const tools = this.usable.filter((tool) => names.some((name) => isCalled(name, tool)));
    const unknown = names.filter((name) => !tools.some((tool) => isCalled(name, tool)));
    return { tools: tools.map((tool) => this.show(tool)), ...(unknown.length > 0 && { unknown }) };
  }

  private show(tool: ToolDefinition): ModelTool {
    const { awaitsJobs, hasCrew } = this.options;
    return asModelTool(tool, [
      ...(hasCrew ? [] : ['bot', 'bots']),
      ...(awaitsJobs && tool.toolset === 'jobs' ? ['waitSeconds'] : []),
    ]);
  }
}
