import { SchematicUploads } from '../door/workspace/schematic-uploads.ts';
import { WinnerRecords } from '../tools/builds/winner-records.ts';
import { RunUndoer } from './run-undoer.ts';

export const undo = [SchematicUploads, RunUndoer, WinnerRecords];
