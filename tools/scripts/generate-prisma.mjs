// Generates the Prisma client of the project in the working directory.
import { runProgram } from './workspace.mjs';

// Prisma downloads its native schema engine unless told of one, though `generate` never runs it.
runProgram('prisma', ['generate', '--no-hints'], {
  cwd: process.cwd(),
  env: { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1', PRISMA_HIDE_UPDATE_MESSAGE: '1' },
});
