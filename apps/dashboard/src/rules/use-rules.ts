import type { ruleList, ToolInput } from '@lodewright/tools';
import { useEffect } from 'react';
import { useTool } from '../gateway/tool-calls.ts';
import { useSession } from '../session.ts';

/** Each read is audited, so it is seldom, and only while the page is seen. */
const EVERY_MS = 15_000;

export function useRules(input: ToolInput<typeof ruleList>): ReturnType<typeof useTool<typeof ruleList>> {
  const reading = useTool<typeof ruleList>(useSession().server, 'rule_list', input);
  const { mutate } = reading;
  useEffect(() => {
    const timer = setInterval(() => document.hidden || void mutate(), EVERY_MS);
    return () => clearInterval(timer);
  }, [mutate]);
  return reading;
}
