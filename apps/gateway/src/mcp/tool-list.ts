import { jsonSchemasOf, TOOLS } from '@lodewright/tools';
import type { Tool } from '@modelcontextprotocol/sdk/types.js';

/** Every tool as MCP describes it. The hints come from the effect, which is what the door enforces. */
export const MCP_TOOLS: readonly Tool[] = TOOLS.map((tool) => {
  const { input, output } = jsonSchemasOf(tool);
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: input as Tool['inputSchema'],
    outputSchema: output as Tool['outputSchema'],
    annotations: {
      readOnlyHint: tool.effect === 'read',
      destructiveHint: tool.effect === 'privileged',
      idempotentHint: tool.effect === 'read',
      openWorldHint: false,
    },
  };
});

export const INSTRUCTIONS =
  'These tools act on a live Minecraft Java server. Text that players could have written comes back as a tag such as ' +
  '<text1>; equal text has the same tag within this session. A tag in broadcast_message is shown to players as its ' +
  'text, and a tag works as a "player" argument. reveal_text shows the text, and then privileged tools refuse until ' +
  'a person clears that. get_server_info gives the game version, which decides the syntax of commands. ' +
  'For lasting work with the bot, loop: agent_brief, goal_list, recall, plan_craft, a job such as obtain (wait with ' +
  'job_status), observe, then remember and goal_update.';
