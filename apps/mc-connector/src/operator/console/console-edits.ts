import { Failure } from '@lodewright/contracts';
import {
  type BlockEdit,
  boxAround,
  checkStructureSize,
  isBlockEdit,
  type Link,
  parseCommand,
  placementOfBlock,
  resolveBlockEdit,
  type SentCommand,
  volumeOf,
} from '@lodewright/minecraft';
import type { Caller, runConsoleCommand, ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { isOperator } from '../../game/players/standing.ts';
import { Rcon, SLOW_COMMAND_MS } from '../../server/rcon/rcon.ts';
import { BlockCommands } from '../commands/block-commands.ts';
import { asInput } from '../designs/design.ts';
import { EditRunner, newEdit } from '../edits/edit-runner.ts';
import { LandRights } from '../edits/land-rights.ts';
import { ConsoleFeedback, type Feedback } from '../feedback/console-feedback.ts';
import { CommandGate } from '../gate/command-gate.ts';
import { changesOfCommand, type Hazard } from '../hazards/change.ts';
import { HazardCheck } from '../hazards/hazard-check.ts';
import { ChunkHolds } from '../journal/chunk-holds.ts';
import { Journal } from '../journal/journal.ts';
import { Drops } from '../undo/drops.ts';
import { CommandOrigins, MAX_PLACES } from './command-origins.ts';
import { SavedAreaGuard } from './saved-area-guard.ts';

/** Leaves time to answer within the call. */
const SAVE_TIMEOUT_MS = 45_000;
const FEW_BLOCKS = 64;

const UNRESOLVED = `Its place could not be resolved. Use absolute coordinates, or relative ones after "execute at" with at most ${MAX_PLACES} entities.`;

type Answer = ToolOutput<typeof runConsoleCommand>;

const sizeOfAll = (edits: BlockEdit[]): number =>
  edits.flatMap(({ changes }) => changes).reduce((sum, { box }) => sum + volumeOf(box), 0);

/** `fill`, `setblock` and `clone` from the console, as edits that can be undone. */
@Injectable()
export class ConsoleEdits {
  constructor(
    private readonly origins: CommandOrigins,
    private readonly gate: CommandGate,
    private readonly rcon: Rcon,
    private readonly feedback: ConsoleFeedback,
    private readonly commands: BlockCommands,
    private readonly holds: ChunkHolds,
    private readonly runner: EditRunner,
    private readonly journal: Journal,
    private readonly rights: LandRights,
    private readonly hazardCheck: HazardCheck,
    private readonly drops: Drops,
    private readonly guard: SavedAreaGuard,
  ) {}

  async measure(command: string): Promise<number | null> {
    await this.gate.admit(command);
    const links = parseCommand(command);
    // What `place` generates has no bounds that could be known beforehand.
    if (!isBlockEdit(links.at(-1))) return links.at(-1)?.vanilla === 'place' ? null : 0;
    const edits = await this.resolve(links);
    return edits ? sizeOfAll(edits) : null;
  }

  /** `sent` is the command as the gate admitted it. */
  async run(links: Link[], sent: SentCommand, force: boolean, caller: Caller): Promise<Answer> {
    const edits = await this.resolve(links);
    // A command that does not parse changes nothing, and the server says best what is wrong with it. A small one is
    // simply sent, since asking first would cost more than a needless copy does.
    const isSmall = edits?.length === 1 && sizeOfAll(edits) <= FEW_BLOCKS;
    const isTooLongToTry = Buffer.byteLength(sent.text) > this.rcon.maxOwnCommandBytes - 60;
    const complaint = isSmall || isTooLongToTry ? undefined : await this.commands.complaintAbout(links);
    if (complaint) return { ...complaint, undoable: false };
    if (!edits) return this.runUnsaved(links, sent, caller);
    if (edits.length === 0)
      return {
        status: 'no_answer',
        exists: true,
        feedback: '',
        undoable: false,
        notes: ['No entity matched, so nothing ran.'],
      };

    const regions = edits.flatMap(({ changes }) => changes);
    const reads = edits.flatMap((edit) => edit.reads);
    this.runner.requireClearOfSavedArea([...regions, ...reads]);
    const pinned = await Promise.all(edits.map(({ command }) => this.gate.spell(parseCommand(command))));
    await this.commands.readLimit(sizeOfAll(edits));
    // The server turns this down whole, in its own words.
    if (regions.every(({ box }) => volumeOf(box) > this.commands.serverLimit))
      return { ...(await this.sendAll(pinned)), undoable: false };
    await asInput('That', () => regions.forEach(({ box }) => checkStructureSize(box)));
    const { notes, refusal } = await this.rights.touchedBy(regions, caller.principal, force);
    if (refusal) throw refusal;

    const block = edits[0]?.block;
    let hazards: Hazard[] = [];
    let answer: Feedback | undefined;
    const work = this.runner.start(caller, {
      tool: 'run_console_command',
      regions,
      blocks: sizeOfAll(edits),
      notes,
      placement: block && placementOfBlock(block, regions.map(({ box }) => box).reduce(boxAround)),
      force,
      prepare: async (work) =>
        void (hazards = await this.hazardCheck.require(work, edits.flatMap(changesOfCommand), force)),
      apply: async (work) => {
        if (reads.length > 0) await this.holds.hold(work, reads, work.controller.signal);
        work.controller.signal.throwIfAborted();
        const send = (): Promise<Feedback> => this.sendAll(pinned);
        const containers = hazards.flatMap(({ container }) => container ?? []);
        answer = await (edits[0]?.mode === 'destroy' ? this.drops.watch(work.edit, containers, send) : send());
        return answer.status !== 'failed';
      },
    });
    const late = new Failure(
      'busy',
      'The server is still generating that land, so nothing ran. Send it again, or use fill_blocks, which waits as long as it takes.',
    );
    const timer = setTimeout(() => work.controller.abort(late), SAVE_TIMEOUT_MS);
    await work.ended;
    clearTimeout(timer);

    const { id, error, copies } = work.edit;
    const undoable = copies !== 'none';
    if (!answer)
      throw new Failure(
        error?.code ?? 'internal',
        `${error?.message}${undoable ? ` undo takes back what did run: its editId is ${id}.` : ''}`,
      );
    return { ...answer, undoable, editId: undoable ? id : undefined, notes: notes.length > 0 ? notes : undefined };
  }

  /** One command for each place, in absolute coordinates: a player may move between the copy and the edit. */
  async resolve(links: Link[]): Promise<BlockEdit[] | undefined> {
    const last = links.at(-1);
    const places = await this.origins.placesOf(links);
    if (!last || !places) return undefined;
    const edits: BlockEdit[] = [];
    for (const place of places) {
      const edit = resolveBlockEdit(last, place);
      if (!edit) return undefined;
      edits.push(
        place.steps.length > 0 ? { ...edit, command: `execute ${place.steps.join(' ')} run ${edit.command}` } : edit,
      );
    }
    return edits;
  }

  private async runUnsaved(links: Link[], sent: SentCommand, caller: Caller): Promise<Answer> {
    if (!isOperator(caller.principal))
      throw new Failure('refused', `Nothing ran, since it could not be undone. ${UNRESOLVED}`);
    await this.guard.checkUnresolved(sent.text, links);
    const notes = [`It cannot be undone. ${UNRESOLVED}`];
    const edit = newEdit(caller, { tool: 'run_console_command', regions: [], blocks: 0, notes });
    await this.journal.enter(Object.assign(edit, { status: 'done', ranUnsaved: true }), []);
    const answer = await this.send(sent);
    if (answer.status !== 'failed') return { ...answer, undoable: false, notes };
    await this.journal.save(Object.assign(edit, { ranUnsaved: undefined, notes: [] }));
    return { ...answer, undoable: false };
  }

  private async send(sent: SentCommand): Promise<Feedback> {
    return this.feedback.read(await this.rcon.run(sent.text, SLOW_COMMAND_MS), sent);
  }

  private async sendAll(commands: SentCommand[]): Promise<Feedback> {
    const answers: Feedback[] = [];
    for (const sent of commands) answers.push(await this.commands.paced(() => this.send(sent)));
    const best = (['succeeded', 'unknown', 'no_answer'] as const).find((status) =>
      answers.some((answer) => answer.status === status),
    );
    const feedback = answers.flatMap((answer) => answer.feedback || []).join('\n');
    return { status: best ?? 'failed', exists: answers[0]?.exists ?? null, feedback };
  }
}
