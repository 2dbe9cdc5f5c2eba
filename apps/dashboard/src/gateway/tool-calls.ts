import type { ToolDefinition, ToolInput, ToolOutput } from '@lodewright/tools';
import useSWR from 'swr';
import type { Reading } from './reading.ts';
import { gatewayNow, post } from './rest.ts';

/** A tool's result, with the text behind each of its tags. */
export interface Called<Result> {
  result: Result;
  texts: Record<string, string>;
}

export type ResultOf<Tool extends ToolDefinition> = Called<ToolOutput<Tool>>;

export async function callTool<Tool extends ToolDefinition>(
  server: string,
  name: Tool['name'],
  input: Partial<ToolInput<Tool>>,
): Promise<ResultOf<Tool>> {
  const { result, texts = {} } = await post<Partial<Called<unknown>>>(
    `/servers/${server}/tools/${name}?reveal=true`,
    input,
  );
  // Names are looked up in it, and a player or a rule can be called `constructor`.
  return { result: result as ToolOutput<Tool>, texts: Object.assign(Object.create(null) as typeof texts, texts) };
}

/**
 * Calls a tool that reads: when it comes on screen, on `mutate`, and unless it is costly when its tab is come back to.
 * It is never polled, since each call is audited.
 */
export function useTool<Tool extends ToolDefinition>(
  server: string,
  name: Tool['name'],
  input: Partial<ToolInput<Tool>> | null,
  { isCostly = false } = {},
): Reading<ResultOf<Tool> & { at: string }> {
  const call = async (): Promise<ResultOf<Tool> & { at: string }> => ({
    ...(await callTool<Tool>(server, name, input ?? {})),
    at: new Date(gatewayNow()).toISOString(),
  });
  return useSWR(input && ['tool', server, name, input], call, {
    revalidateOnFocus: !isCostly,
    revalidateOnReconnect: !isCostly,
    dedupingInterval: 100,
    shouldRetryOnError: false,
  });
}
