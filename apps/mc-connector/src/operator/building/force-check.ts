import { assessForce, type InputOf, type OutputOf, parseInput } from '@lodewright/contracts';
import { isBlockEdit, parseCommand } from '@lodewright/minecraft';
import { Handles, type Origin } from '@lodewright/service';
import { runConsoleCommand } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { ConsoleEdits } from '../console/console-edits.ts';
import { changesOfDesign } from '../designs/design.ts';
import { Designs } from '../designs/designs.ts';
import { EditRunner } from '../edits/edit-runner.ts';
import { LandRights } from '../edits/land-rights.ts';
import { CommandGate } from '../gate/command-gate.ts';
import { type Change, changesOfCommand } from '../hazards/change.ts';
import { HazardCheck, listOf } from '../hazards/hazard-check.ts';
import { Journal } from '../journal/journal.ts';
import { withMargin } from '../journal/snapshots.ts';

/** Says what `force` would let an edit do to others, so that a person can be asked. */
@Injectable()
export class ForceCheck {
  constructor(
    private readonly designs: Designs,
    private readonly gate: CommandGate,
    private readonly consoleEdits: ConsoleEdits,
    private readonly runner: EditRunner,
    private readonly rights: LandRights,
    private readonly journal: Journal,
    private readonly hazardCheck: HazardCheck,
  ) {}

  @Handles(assessForce)
  async assess(call: InputOf<typeof assessForce>, { signal }: Origin): Promise<OutputOf<typeof assessForce>> {
    const { principal } = call;
    const changes = await this.changesOf(call);
    if (!changes) return { harm: 'change a place that cannot be checked', places: [] };
    this.runner.requireClearOfSavedArea(changes);
    const { hazards } = await this.hazardCheck.preview(changes, principal, signal);
    const { areas } = await this.rights.touchedBy(changes, principal, true);
    const toSave = changes.map((change) => ({ ...change, saved: withMargin(change).box }));
    const pushedOut = await this.journal.countPushedOut(principal, toSave);
    const harms = [
      ...hazards.filter(({ isOwn }) => !isOwn),
      ...areas.filter(({ own }) => !own).map(({ name }) => ({ what: `reach into the area ${name}` })),
      ...(pushedOut > 0 ? [{ what: `end the undo of ${pushedOut} recent edits by others` }] : []),
    ];
    // A yes to a place is no yes to losing the history.
    const places = pushedOut > 0 ? [] : changes.map(({ dimension, box }) => ({ dimension, box }));
    return { harm: harms.length > 0 ? listOf(harms) : null, places };
  }

  private async changesOf({ tool, input, schematic }: InputOf<typeof assessForce>): Promise<Change[] | undefined> {
    if (tool === runConsoleCommand.name) {
      const { command } = parseInput(runConsoleCommand.input, input);
      await this.gate.admit(command);
      const links = parseCommand(command);
      return isBlockEdit(links.at(-1)) ? (await this.consoleEdits.resolve(links))?.flatMap(changesOfCommand) : [];
    }
    const design = await this.designs.ofCall({ tool, input, schematic });
    await this.designs.check(design);
    return changesOfDesign(design);
  }
}
