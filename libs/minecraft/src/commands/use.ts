import type { Tag } from '../snbt/tag.ts';

/** Where data ends up. `chat` is only shown to players; a `name` is repeated in the server's log. */
export type Destination = 'world' | 'storage' | 'chat' | 'name';

/** One thing that a command's arguments create, write, read or run. */
export type Use =
  | { kind: 'objective' | 'storage' | 'bossbar'; id: string }
  /** `scoreboard players reset` with no objective. */
  | { kind: 'every_objective'; holder: string }
  /** A block, item or entity type that is made, or whose data is changed. */
  | { kind: 'thing'; id: string }
  /** `execute summon`, which does the work of the `summon` command. */
  | { kind: 'summon'; id: string }
  | { kind: 'data'; tag: Tag; destination: Destination }
  /** A team's prefix or suffix, which becomes part of its players' names. */
  | { kind: 'affix'; tag: Tag }
  /** A loot table, feature, structure or pool. */
  | { kind: 'generator'; id: string }
  | { kind: 'modifier'; tag: Tag }
  /** Content that is not in the command. `form` is our own wording. */
  | { kind: 'copy'; form: string }
  | { kind: 'function' };
