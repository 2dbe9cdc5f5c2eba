/** What clients are told of a command's node: its syntax, and nothing of what it does. */
export interface CommandOutline {
  readonly name: string;
  readonly argument?: { parser: string; properties?: unknown };
  readonly level: number;
  readonly children: CommandOutline[];
  readonly run?: unknown;
  readonly redirect?: CommandOutline;
}
