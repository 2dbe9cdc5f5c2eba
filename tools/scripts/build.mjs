import { installAndBuild } from './workspace.mjs';

installAndBuild();
