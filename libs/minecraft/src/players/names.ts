import { quoteString } from '../snbt/print.ts';

/** What vanilla's login accepts. In offline mode that includes `@a` and names with quotes. */
export function isLegalName(name: string): boolean {
  return /^[!-~]{1,16}$/.test(name);
}

/** A selector for the player of exactly this name. The name cannot end the selector or add an option to it. */
export function playerSelector(name: string): string {
  // Proxies and Floodgate can let in names that vanilla would not, so only what cannot be quoted is refused.
  if (!/^[^\p{Cc}§]{1,64}$/u.test(name)) {
    throw new RangeError('A player name has 1 to 64 characters, and no control characters or §.');
  }
  return `@a[name=${quoteString(name)},limit=1]`;
}

/**
 * The one account whose name stands as a word in a display name such as `[Admin] Steve`.
 * A nickname can imitate this, so the answer is a claim and no proof.
 */
export function accountInDisplayName<Account extends { name: string }>(
  displayName: string,
  accounts: readonly Account[],
): Account | undefined {
  const exact = accounts.find(({ name }) => name === displayName);
  if (exact) return exact;
  const words = new Set([...displayName.split(' '), ...displayName.split(/[^\w.]+/)]);
  const named = accounts.filter(({ name }) => words.has(name));
  return named.length === 1 ? named[0] : undefined;
}
