import { installAndBuild, runNpm, runProgram } from './workspace.mjs';

installAndBuild();
runNpm('run', 'lint');
runNpm('run', 'typecheck');
runProgram('vitest', ['run', ...process.argv.slice(2)]);
