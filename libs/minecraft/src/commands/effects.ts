import type { Link } from './parse-command.ts';

const ONLY_LOOKS = /^(?:help|list|locate|seed|version|banlist|compute|fetchprofile|random|return)$/;
const ONLY_SHOWS = /^(?:me|msg|say|tellraw|title|particle|playsound|stopsound|swing)$/;
const QUERIES: Record<string, RegExp> = {
  attribute: / get\b/,
  bossbar: /^(?:get|list)\b/,
  clear: /^\S+ \S+ 0$/,
  data: /^get /,
  difficulty: /^$/,
  experience: /^query /,
  forceload: /^query\b/,
  gamerule: /^\S+$/,
  posteffect: /^list /,
  scoreboard: /^\w+ (?:get|list)\b/,
  tag: / list$/,
  team: /^list\b/,
  time: /^query /,
  whitelist: /^list$/,
  worldborder: /^get$/,
};

/** The steps of an `execute` can store a result or summon an entity. */
export function hasSideEffects({ steps }: Link): boolean {
  return steps.some((step) => /^(?:store|summon) /.test(step));
}

/** False only for a command that is known to leave the world as it was. */
export function leavesTrace(links: readonly Link[]): boolean {
  const { vanilla, arguments: text } = links.at(-1) ?? {};
  if (vanilla === undefined || links.some(hasSideEffects)) return true;
  return !(
    vanilla === 'execute' ||
    ONLY_LOOKS.test(vanilla) ||
    ONLY_SHOWS.test(vanilla) ||
    QUERIES[vanilla]?.test(text ?? '')
  );
}
