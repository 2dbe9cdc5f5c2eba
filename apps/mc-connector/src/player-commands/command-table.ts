import {
  adminCommand,
  agentCommand,
  type EventContract,
  type playerCommandSchema,
  type ServiceName,
} from '@lodewright/contracts';

export interface CommandDefinition {
  name: string;
  /** Only for operators, and only once we are sure who typed it. */
  privileged: boolean;
  /** Where it goes. Absent for a command that the connector answers itself. */
  handler?: { service: ServiceName; event: EventContract<typeof playerCommandSchema> };
  /** Whether `/name` in Paper's log means this command. `/help` is the game's own. */
  slash: boolean;
  help: { usage: string; does: string }[];
}

export const COMMANDS: readonly CommandDefinition[] = [
  {
    name: 'agent',
    privileged: true,
    handler: { service: 'agent-orchestrator', event: agentCommand },
    slash: true,
    help: [{ usage: 'agent PROMPT', does: 'has the agent do something' }],
  },
  {
    name: 'admin',
    privileged: true,
    handler: { service: 'agent-orchestrator', event: adminCommand },
    slash: true,
    help: [
      { usage: 'admin status', does: 'shows what the agent is doing' },
      { usage: 'admin stop', does: 'cancels its runs' },
      { usage: 'admin reloadconfig', does: 'applies the settings file' },
    ],
  },
  { name: 'help', privileged: false, slash: false, help: [{ usage: 'help', does: 'shows this list' }] },
];
