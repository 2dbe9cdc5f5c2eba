import { Builds } from './builds.ts';
import { RunUndoer } from './run-undoer.ts';

export const undo = [Builds, RunUndoer];
