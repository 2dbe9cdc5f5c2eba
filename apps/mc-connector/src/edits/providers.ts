import { BlockSight } from '../blocks/block-sight.ts';
import { BlockTable } from '../blocks/block-table.ts';
import { BlockTools } from '../blocks/block-tools.ts';
import { BuildTools } from '../building/build-tools.ts';
import { Designs } from '../building/designs.ts';
import { ConsoleEdits } from '../console/console-edits.ts';
import { SavedAreaGuard } from '../console/saved-area-guard.ts';
import { Stances } from '../console/stances.ts';
import { BlockCommands } from './block-commands.ts';
import { ChunkHolds } from './chunk-holds.ts';
import { Containers } from './containers.ts';
import { EditRunner } from './edit-runner.ts';
import { EditTools } from './edit-tools.ts';
import { EditViews } from './edit-views.ts';
import { Journal } from './journal.ts';
import { LandRights } from './land-rights.ts';
import { RunUndoing } from './run-undoing.ts';
import { Snapshots } from './snapshots.ts';
import { Stored } from './stored.ts';
import { Undoing } from './undoing.ts';

const looking = [BlockTable, BlockSight, BlockTools];
const editing = [Stored, Journal, BlockCommands, ChunkHolds, Snapshots, EditRunner, EditViews, EditTools, LandRights];
const building = [Designs, BuildTools, Stances, SavedAreaGuard, ConsoleEdits];
const undoing = [Containers, Undoing, RunUndoing];

export const edits = [...looking, ...editing, ...building, ...undoing];
