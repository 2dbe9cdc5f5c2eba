import { installAndBuild, run, runProgram } from './workspace.mjs';

installAndBuild();
run('bash', ['tools/scripts/install-deploy-tools.sh']);
runProgram('vitest', ['run', '--config', 'tools/e2e/deploy/vitest.config.mjs', ...process.argv.slice(2)]);
