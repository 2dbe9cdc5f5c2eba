/** Matches a whole name that fits one of the patterns. */
export const anyOf = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join('|')})$`);
