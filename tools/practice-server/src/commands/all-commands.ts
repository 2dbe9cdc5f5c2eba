import { CommandTree } from '../dispatcher/command-tree.ts';
import type { Version } from '../game/version.ts';
import { addAdministrationCommands } from './administration.ts';
import { addBlockCommands } from './blocks.ts';
import { addBossBarCommand } from './bossbar.ts';
import { addChatCommands } from './chat.ts';
import { addDataCommand } from './data.ts';
import { addEffectCommand } from './effect.ts';
import { addEntityCommands } from './entities.ts';
import { addExecuteCommand } from './execute.ts';
import { addForceloadCommand } from './forceload.ts';
import { addHelpCommand } from './help.ts';
import { addInventoryCommands } from './inventory.ts';
import { addScoreboardCommands } from './scoreboard.ts';
import { addSettingCommands } from './settings.ts';
import { addTeamCommand } from './team.ts';
import { addTeleportCommand } from './teleport.ts';
import { addWhitelistCommand } from './whitelist.ts';

export function createCommands(version: Version): CommandTree {
  const tree = new CommandTree(version);
  addAdministrationCommands(tree);
  addBlockCommands(tree);
  addBossBarCommand(tree);
  addChatCommands(tree);
  addDataCommand(tree);
  addEffectCommand(tree);
  addEntityCommands(tree);
  addExecuteCommand(tree);
  addForceloadCommand(tree);
  addHelpCommand(tree);
  addInventoryCommands(tree);
  addScoreboardCommands(tree);
  addSettingCommands(tree);
  addTeamCommand(tree);
  addTeleportCommand(tree);
  addWhitelistCommand(tree);
  return tree;
}
