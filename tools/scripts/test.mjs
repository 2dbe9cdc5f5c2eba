import { installAndBuild, runNpm, runProgram } from './workspace.mjs';

const chosen = process.argv.slice(2);

installAndBuild();
runNpm('run', 'lint');
runNpm('run', 'typecheck');
runProgram('vitest', ['run', ...(chosen.length > 0 ? chosen : ['--project', 'main'])]);
