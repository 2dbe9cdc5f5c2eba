import { installAndBuild } from './workspace.mjs';

installAndBuild();
await import('../../dist/bench/eval.js');
