export type Rule =
  | 'syntax'
  | 'allowed-commands'
  | 'blocked-commands'
  | 'blocked-permissions'
  | 'carrier'
  | 'unchecked-source'
  | 'forgery'
  | 'reserved';

/** `reason` is all our own wording, and never quotes the command. */
export interface Refusal {
  rule: Rule;
  reason: string;
}

const REMEDIES: Partial<Record<Rule, string>> = {
  syntax: 'Correct it and try again. No setting changes this.',
  'allowed-commands': 'An admin can add it to run-console-command.extra-allowed-commands.',
  'blocked-commands': 'An admin can take it off run-console-command.blocked-commands.',
  'blocked-permissions': 'An admin can take it off run-console-command.blocked-permissions.',
};

export function explainRefusal({ rule, reason }: Refusal): string {
  return `Refused by the ${rule} rule, so nothing ran. ${reason} ${REMEDIES[rule] ?? 'No setting changes this.'}`;
}

/** The first refusal that any of the items earns. */
export function firstRefusal<Item>(
  items: Iterable<Item>,
  check: (item: Item) => Refusal | undefined,
): Refusal | undefined {
  for (const item of items) {
    const refusal = check(item);
    if (refusal) return refusal;
  }
  return undefined;
}
