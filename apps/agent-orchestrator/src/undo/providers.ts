import { Builds } from './builds.ts';
import { RunUndoer } from './run-undoer.ts';
import { WinnerRecords } from './winner-records.ts';

export const undo = [Builds, RunUndoer, WinnerRecords];
