import { CommandTree } from '../dispatcher/command-tree.ts';
import type { Version } from '../game/version.ts';
import { addAdministrationCommands } from './administration.ts';
import { addChatCommands } from './chat.ts';
import { addInventoryCommands } from './inventory.ts';

export function createCommands(version: Version): CommandTree {
  const tree = new CommandTree(version);
  addAdministrationCommands(tree);
  addChatCommands(tree);
  addInventoryCommands(tree);
  return tree;
}
