import type { GameEventKind, RuleRegion, RuleTrigger } from '@lodewright/contracts';
import { OVERWORLD } from '@lodewright/tools';
import { changesNamedIn } from './named-changes.ts';

const EVENTS: Record<GameEventKind, string> = {
  player_joined: 'when a player joins',
  player_left: 'when a player leaves the game',
  player_died: 'when a player dies',
  player_chat: 'when a player says something',
  advancement: 'when a player makes an advancement',
  dimension_changed: 'when a player changes dimension',
  dusk: 'at dusk',
  dawn: 'at dawn',
  server_started: 'when the server has started',
  server_stopped: 'when the server stops',
  lag: 'when the server falls behind',
};

/** The game cannot confirm these afterwards. */
const HEARD_BY_BOT: GameEventKind[] = ['player_chat', 'advancement'];

const DEEDS: Record<string, string> = {
  broadcast_message: 'send messages',
  show_title: 'show titles',
  show_bar: 'show a boss bar',
  show_sidebar: 'take over the sidebar',
  offer_buttons: 'offer buttons',
  ask_agent: 'start runs of the agent, which cost tokens',
  build_structure: 'build',
  fill_blocks: 'fill blocks',
};

const UNITS: Record<string, string> = { s: 'second', m: 'minute', h: 'hour', d: 'day' };

const listed = (parts: string[], type: 'conjunction' | 'disjunction'): string =>
  new Intl.ListFormat('en-GB', { type }).format(parts);

function regionText(region: RuleRegion): string {
  if ('area' in region) return `the area ${region.area}`;
  const [from, to] = [region.from, region.to].map(({ x, y, z }) => `${x} ${y} ${z}`);
  return `the box from ${from} to ${to}${region.dimension === OVERWORLD ? '' : ` in ${region.dimension}`}`;
}

function cronText(line: string, timeZone: string): string {
  const [, minute = '', hour] = /^(\d\d?) (\d\d?) \* \* \*$/.exec(line) ?? [];
  const when = hour ? `every day at ${hour.padStart(2, '0')}:${minute.padStart(2, '0')}` : `by the cron line "${line}"`;
  return `${when} (${/^[+-]/.test(timeZone) ? 'UTC' : ''}${timeZone})`;
}

function triggerText(trigger: RuleTrigger, timeZone: string): string {
  const forgeable = 'unproved' in trigger && trigger.unproved ? ' (or a line of the log claims so)' : '';
  if ('event' in trigger)
    return EVENTS[trigger.event] + (forgeable || (HEARD_BY_BOT.includes(trigger.event) ? ' while the bot is on' : ''));
  if ('enters' in trigger) return `when a player enters ${regionText(trigger.enters)}`;
  if ('leaves' in trigger) return `when a player leaves ${regionText(trigger.leaves)}`;
  if ('score' in trigger) return `when a player's score ${trigger.score} changes`;
  if ('command' in trigger) return `when any player types !${trigger.command}${forgeable}`;
  if ('cron' in trigger) return cronText(trigger.cron, timeZone);
  const [count, unit] = [parseInt(trigger.every), UNITS[trigger.every.slice(-1)]];
  return count === 1 ? `every ${unit}` : `every ${count} ${unit}s`;
}

/** Read from the code's text, so it names what the code can do, and not what its author says of it. */
function deedsIn(code: string): string[] {
  const verbs = [...code.matchAll(/(?:command:\s*|\w\(\s*|[[,]\s*)["'`]\/?([a-z]{2,20}) |\brun ([a-z]{2,20}) /g)];
  const commands = [...new Set(verbs.map(([, first, inner]) => first ?? inner ?? ''))].slice(0, 8);
  const running = `run commands${commands.length > 0 ? ` such as ${listed(commands, 'conjunction')}` : ''}`;
  return changesNamedIn(code).map((name) =>
    name === 'run_console_command' ? running : (DEEDS[name] ?? `use ${name}`),
  );
}

interface Described {
  on: RuleTrigger[];
  code: string;
  description: string | null;
  timeZone: string;
}

/** What will happen and when, in plain words. */
export function summaryOf({ on, code, description, timeZone }: Described): string {
  const when = listed(
    on.map((trigger) => triggerText(trigger, timeZone)),
    'disjunction',
  );
  const deeds = [...new Set(deedsIn(code))];
  const what = deeds.length > 0 ? `It can ${listed(deeds, 'conjunction')}.` : 'It changes only its own state.';
  return `${description ? `${description.replace(/[.!]?$/, '.')} ` : ''}It fires ${when}. ${what}`;
}
