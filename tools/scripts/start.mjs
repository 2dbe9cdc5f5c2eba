import { installAndBuild } from './workspace.mjs';

installAndBuild();
// npm runs scripts in the checkout, but paths in the arguments are meant from where the user typed them.
process.chdir(process.env.INIT_CWD ?? process.cwd());
// The launcher runs in this very process, so that signals reach it with nothing in between.
process.argv.splice(2, 0, 'start');
await import('../../dist/cli/main.js');
