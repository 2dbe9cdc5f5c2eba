import { installAndBuild, run, runNpm, runProgram } from './workspace.mjs';

const chosen = process.argv.slice(2);

installAndBuild();
runNpm('run', 'lint');
runNpm('run', 'typecheck');
if (process.env.CI && chosen.length === 0) run(process.execPath, ['tools/scripts/ci-tests.mjs', 'main']);
else runProgram('vitest', ['run', ...(chosen.length > 0 ? chosen : ['--project', 'main'])]);
