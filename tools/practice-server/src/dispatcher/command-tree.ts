import type { Version } from '../game/version.ts';
import type { Argument } from './argument.ts';
import type { Call } from './call.ts';
import type { Source } from './source.ts';

/** Returns the command's result, which `execute store` can keep. */
export type Handler = (call: Call) => number;

export interface CommandNode {
  readonly name: string;
  readonly argument?: Argument<unknown>;
  readonly level: number;
  readonly children: CommandNode[];
  run?: Handler;
  redirect?: CommandNode;
  /** Makes the sources for what follows a redirect. */
  modify?: (call: Call) => Source[];
  forks?: boolean;
}

/** Literal words, which one string may hold several of, and arguments. */
export type Path = (string | Argument<unknown>)[];

/** Marks a point in a path where the command may end. */
export const OPTIONAL = '?';

export class CommandTree {
  readonly root: CommandNode = { name: '', level: 0, children: [] };
  private readonly levels = new Map<string, number>();

  constructor(readonly version: Version) {}

  /** Commands need permission level 2 unless they are named here first. */
  require(level: number, ...commands: string[]): void {
    for (const command of commands) this.levels.set(command, level);
  }

  add(path: Path, run: Handler): void {
    path.forEach((step, i) => {
      if (step === OPTIONAL) this.node(path.slice(0, i)).run = run;
    });
    this.node(path).run = run;
  }

  redirect(path: Path, target: Path, modifier?: Pick<CommandNode, 'modify' | 'forks'>): void {
    Object.assign(this.node(path), { redirect: this.node(target) }, modifier);
  }

  private node(path: Path): CommandNode {
    const steps = path.flatMap<Path[number]>((step) =>
      step === OPTIONAL ? [] : typeof step === 'string' ? step.split(' ') : step,
    );
    let node = this.root;
    for (const step of steps) {
      const [name, argument] = typeof step === 'string' ? [step] : [step.name, step];
      let next = node.children.find((candidate) => candidate.name === name && candidate.argument === argument);
      if (!next) {
        next = { name, argument, level: node === this.root ? (this.levels.get(name) ?? 2) : 0, children: [] };
        node.children.push(next);
      }
      node = next;
    }
    return node;
  }
}
