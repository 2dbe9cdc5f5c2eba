import type { CommandOutline } from '../dispatcher/outline.ts';
import type { Player } from '../players/player.ts';

const OP_LEVEL_STATUS = 24;

/** Sends the player's permission level, and the tree of the commands that it allows. */
export function sendPermissions({ connection, game, id, permissionLevel }: Player): void {
  connection.send('entity_status', { entityId: id, entityStatus: OP_LEVEL_STATUS + permissionLevel });

  const allowed = (node: CommandOutline): CommandOutline[] =>
    node.children.filter(({ level }) => level <= permissionLevel);
  const ordered = [game.commands];
  for (const node of ordered) ordered.push(...allowed(node));
  const indices = new Map(ordered.map((node, index) => [node, index]));

  const nodes = ordered.map((node) => ({
    flags: {
      unused: 0,
      allows_restricted: 0,
      has_custom_suggestions: 0,
      has_redirect_node: Number(node.redirect !== undefined),
      has_command: Number(node.run !== undefined),
      command_node_type: node === game.commands ? 0 : node.argument ? 2 : 1,
    },
    children: allowed(node).map((next) => indices.get(next)),
    redirectNode: node.redirect && indices.get(node.redirect),
    extraNodeData: { name: node.name, parser: node.argument?.parser, properties: node.argument?.properties },
  }));
  connection.send('declare_commands', { nodes, rootIndex: 0 });
}
