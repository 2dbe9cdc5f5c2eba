import {
  type Area,
  type Authorship,
  type Happening,
  outside,
  type Principal,
  type RuleTrigger,
} from '@lodewright/contracts';
import { type Caller, isGameDimension, type ruleList, type ToolOutput } from '@lodewright/tools';
import { mapAllStrings } from '../../door/hidden-text/map-strings.ts';
import type { Rule, RuleFiring, RuleVersion } from '../../generated/client.ts';
import { type Reading, readingOf } from '../../tools/memories/trust.ts';
import { eventOf, triggersOf } from './rule-scope.ts';
import { summaryOf } from './summary.ts';
import { boxesOf } from './trigger-checks.ts';

export type RuleView = ToolOutput<typeof ruleList>['rules'][number];
export type ListedRule = Omit<Rule, 'state' | 'javascript' | 'sourceMap'>;

const MAX_STATE_SHOWN = 32_768;
const FIRINGS_SHOWN = 10;

/** What a vote winner wrote reaches anybody else's model as tags, and so does all that their code made. */
export const readingOfRule = ({ trust, author }: Pick<Rule, 'trust' | 'author'>, caller: Caller): Reading =>
  readingOf({ trust, owner: author } as Authorship, caller);

function authorOf(author: unknown): RuleView['author'] {
  const { name, role, id } = author as Principal;
  return { name: id.startsWith('token:') || /^\.?\w{1,16}$/.test(name) ? name : outside(name), role };
}

/** As `rule_add` takes them. */
const asGiven = (on: RuleTrigger[]): unknown[] =>
  on.map((each) =>
    Object.fromEntries(Object.entries(each).map(([key, value]) => [key, (value as { area?: string }).area ?? value])),
  );

export function viewOf(rule: ListedRule, areas: Area[], caller: Caller): RuleView {
  const read = readingOfRule(rule, caller);
  const boxes = boxesOf(triggersOf(rule), areas);
  const lost = boxes.includes(undefined) ? ' An area of it is no longer remembered, and sets nothing off.' : '';
  return {
    name: read(rule.name),
    enabled: rule.enabled,
    summary: read(summaryOf({ ...rule, on: triggersOf(rule) })) + lost,
    stoppedBecause: rule.stoppedBecause ?? undefined,
    author: authorOf(rule.author),
    version: rule.version,
    boxes: boxes.flatMap((box) =>
      box ? { ...box, dimension: isGameDimension(box.dimension) ? box.dimension : read(box.dimension) } : [],
    ),
    fired: Number(rule.fired),
    failed: Number(rule.failed),
    skipped: {
      stale: Number(rule.skippedStale),
      rate: Number(rule.skippedRate),
      unproved: Number(rule.skippedUnproved),
    },
    lastFiredAt: rule.lastFiredAt?.toISOString() ?? null,
    nextTickAt: rule.nextTickAt?.toISOString() ?? null,
  };
}

/** `versions` and `firings` come newest first. */
export function detailsOf(
  rule: Rule & { versions: RuleVersion[]; firings: RuleFiring[] },
  shown: Pick<Rule, 'on' | 'code'>,
  caller: Caller,
): Partial<RuleView> {
  const read = readingOfRule(rule, caller);
  const stateBytes = Buffer.byteLength(JSON.stringify(rule.state));
  const readValues = (value: unknown): unknown =>
    JSON.parse(JSON.stringify(value), (_, inner: unknown) => (typeof inner === 'string' ? read(inner) : inner));
  return {
    on: readValues(asGiven(triggersOf(shown))),
    code: read(shown.code),
    state: stateBytes <= MAX_STATE_SHOWN ? mapAllStrings(rule.state, read) : undefined,
    stateBytes,
    versions: rule.versions.map(({ version, createdAt, author }) => ({
      version,
      at: createdAt.toISOString(),
      author: authorOf(author),
    })),
    firings: rule.firings
      .filter(({ error }, index) => index < FIRINGS_SHOWN || error !== null)
      .map(({ createdAt, version, status, happening, trigger, toolCalls, logs, error }) => {
        const event = eventOf(happening as Happening, trigger);
        return {
          at: createdAt.toISOString(),
          version,
          status: status as 'done',
          // A button's label and a word are their author's own text.
          event: { ...(event as object), ...(readValues(ownWordsIn(event)) as object) },
          toolCalls,
          logs: logs.map(read),
          error: error === null ? undefined : read(error),
        };
      }),
  };
}

function ownWordsIn(event: unknown): object {
  const { button, command, score } = event as Record<string, string | undefined>;
  return { button, command, score };
}
