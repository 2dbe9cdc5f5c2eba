import { SchematicUploads } from '../door/workspace/schematic-uploads.ts';
import { BuildTools } from '../tools/builds/build-tools.ts';
import { RunUndoer } from './run-undoer.ts';

export const undo = [SchematicUploads, RunUndoer, BuildTools];
