import { Failure } from '@lodewright/contracts';
import type { Caller } from '@lodewright/tools';

export function ruleOf({ principal }: Caller): string {
  if (!principal.rule) throw new Failure('refused', "Only a rule's code can do that.");
  return principal.rule.id;
}
