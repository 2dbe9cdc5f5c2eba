import {
  Failure,
  outside,
  plainWording,
  playerOf,
  type Principal,
  RULE_LIMITS,
  type RuleTrigger,
  say,
  tellOperators,
} from '@lodewright/contracts';
import { Bus, inBackground, storable, Tool } from '@lodewright/service';
import {
  type Caller,
  RULE_NAME,
  ruleAdd,
  ruleList,
  ruleUpdate,
  type ToolInput,
  type ToolOutput,
} from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Database } from '../../database/database.ts';
import { tagNumbersIn } from '../../door/hidden-text/hiding.ts';
import type { Prisma, Rule } from '../../generated/client.ts';
import { trustOf } from '../../tools/memories/trust.ts';
import type { CompiledScript } from '../../tools/sandbox/protocol.ts';
import { Scripts } from '../../tools/sandbox/scripts.ts';
import { RuleAuthors } from './rule-authors.ts';
import { kindsOf, toolsOfRule, triggersOf, typesOfScope } from './rule-scope.ts';
import { RuleSwitch, switchedOn } from './rule-switch.ts';
import { RuleSync } from './rule-sync.ts';
import { RuleTrial } from './rule-trial.ts';
import { detailsOf, type ListedRule, readingOfRule, type RuleView, viewOf } from './rule-views.ts';
import { summaryOf } from './summary.ts';
import { TriggerChecks, usesAreas } from './trigger-checks.ts';

type Saved = ToolOutput<typeof ruleAdd>;
type Update = ToolInput<typeof ruleUpdate>;

const isWinner = ({ principal }: Caller): boolean => principal.role === 'vote-winner';
const keyOf = (name: string): string => plainWording(name).toLowerCase();

/** A vote winner sees and changes only the rules of their own run. */
const reachOf = (caller: Caller): Prisma.RuleWhereInput => ({
  serverId: caller.serverId,
  runId: isWinner(caller) ? caller.contextId : undefined,
});

/** The door refuses a tainted context, and after a picture of the world a person has approved this very code. */
const authorshipOf = ({ principal }: Caller): Pick<Rule, 'authorId' | 'trust'> & { author: Principal } => ({
  author: principal,
  authorId: principal.id,
  trust: trustOf({ principal, tainted: false }),
});

@Injectable()
export class RuleTools {
  constructor(
    private readonly authors: RuleAuthors,
    private readonly bus: Bus,
    private readonly db: Database,
    private readonly rules: RuleSwitch,
    private readonly scripts: Scripts,
    private readonly sync: RuleSync,
    private readonly trial: RuleTrial,
    private readonly triggers: TriggerChecks,
  ) {}

  @Tool(ruleAdd)
  async add({ name, code, description, tryOn, ...input }: ToolInput<typeof ruleAdd>, caller: Caller): Promise<Saved> {
    const { serverId, principal } = caller;
    if (!RULE_NAME.test(name)) throw new Failure('invalid_input', "A rule's name cannot be a tag. Choose your own.");
    const { on, timeZone } = await this.triggers.resolve(input.on, caller);
    const script = await this.compile(code, on, principal);
    if (tryOn) {
      const trial = await this.trial.run(
        { ...script, on, code, author: principal, state: {} },
        tryOn,
        caller,
        (text) => text,
      );
      return {
        name,
        status: 'tried',
        summary: summaryOf({ on, code, description: description ?? null, timeZone }),
        trial,
      };
    }
    await this.checkCaller(caller);
    await this.checkRoom(caller);
    await this.triggers.checkBesideOthers(on, serverId);
    const id = randomUUID();
    const texts = storable({ name, key: keyOf(name), description, code, on, ...script });
    const runId = isWinner(caller) ? caller.contextId : null;
    const data = { id, serverId, runId, timeZone, ...texts, ...authorshipOf(caller), ...switchedOn({ on, timeZone }) };
    await this.db.$transaction(async (db) => {
      if ((await db.rule.createMany({ data, skipDuplicates: true })).count === 0)
        throw new Failure(
          'conflict',
          `There is a rule called ${name}. Change it with rule_update, or choose another name.`,
        );
      await db.ruleVersion.create({
        data: { ruleId: id, version: 1, on: texts.on, code: texts.code, author: principal },
      });
    });
    return this.announce(id, caller, true);
  }

  @Tool(ruleUpdate)
  async update(input: Update, caller: Caller): Promise<Saved> {
    const { enabled, remove, tryOn } = input;
    await this.checkCaller(caller);
    const rule = await this.find(input.name, caller);
    const read = readingOfRule(rule, caller);
    if (remove && tryOn) throw new Failure('invalid_input', 'Give either remove or tryOn.');
    if (remove) {
      const isCleared = await this.rules.remove({ id: rule.id, serverId: rule.serverId });
      const summary = isCleared ? undefined : 'Its objectives and bars go once mc-connector is back.';
      return { name: read(rule.name), status: 'removed', summary };
    }
    // Else a player's code could be given an operator's rights, or a player's state an operator's trust.
    if (input.code !== undefined && rule.runId && !isWinner(caller))
      throw new Failure('refused', "That is a vote winner's rule. Remove it, and add one of your own.");

    const { on, timeZone } = input.on
      ? await this.triggers.resolve(input.on, caller)
      : { ...rule, on: triggersOf(rule) };
    const code = input.code ?? rule.code;
    const author = input.code === undefined ? (rule.author as Principal) : caller.principal;
    const isNewVersion = input.code !== undefined || input.on !== undefined;
    const script = isNewVersion
      ? await this.compile(code, on, author).catch((error: Failure) => {
          throw input.code === undefined ? new Failure(error.code, read(error.message)) : error;
        })
      : rule;
    if (tryOn) {
      const candidate = { ...script, on, code, author, state: input.clearState ? {} : rule.state };
      return { name: read(rule.name), status: 'tried', trial: await this.trial.run(candidate, tryOn, caller, read) };
    }
    // Else an operator could set off at will what only an admin may do with nobody asked.
    if (input.on && author.role === 'admin' && caller.principal.role !== 'admin')
      throw new Failure(
        'refused',
        "That rule acts with an admin's rights. Give its code with the new triggers, which makes you its author.",
      );
    if (input.on) await this.triggers.checkBesideOthers(on, rule.serverId, rule.id);
    if (enabled && input.code === undefined) await this.checkAuthor(rule);

    if (input.clearState) await this.rules.interrupt({ ruleId: rule.id }, 'Its state was cleared.');
    const { javascript, sourceMap } = script;
    await this.store(
      rule,
      input,
      caller,
      isNewVersion ? storable({ on, timeZone, code, javascript, sourceMap }) : undefined,
    );
    if (enabled === false) await this.rules.switchOff({ id: rule.id, enabled: true });
    return this.announce(rule.id, caller, isNewVersion);
  }

  @Tool(ruleList)
  async list({ name, version }: ToolInput<typeof ruleList>, caller: Caller): Promise<ToolOutput<typeof ruleList>> {
    if (name === undefined) {
      const omit = { state: true, javascript: true, sourceMap: true } as const;
      const rules = await this.db.rule.findMany({ where: reachOf(caller), omit, orderBy: { key: 'asc' } });
      return { rules: await this.views(rules, caller) };
    }
    const rule = await this.find(name, caller);
    const where = { ruleId: rule.id };
    const [versions, firings, [view]] = await Promise.all([
      this.db.ruleVersion.findMany({ where, orderBy: { version: 'desc' } }),
      this.db.ruleFiring.findMany({ where, orderBy: { sequence: 'desc' }, take: RULE_LIMITS.firings }),
      this.views([rule], caller),
    ]);
    const shown = version === undefined ? rule : versions.find((each) => each.version === version);
    if (!shown) throw new Failure('not_found', `It has the versions ${versions.at(-1)?.version} to ${rule.version}.`);
    return { rules: view ? [{ ...view, ...detailsOf({ ...rule, versions, firings }, shown, caller) }] : [] };
  }

  private async store(
    rule: Rule,
    { enabled, description, clearState, ...given }: Update,
    caller: Caller,
    version?: CompiledScript & { on: RuleTrigger[]; code: string; timeZone: string },
  ): Promise<void> {
    const isOwnCode = given.code !== undefined;
    // New code is the mending of a rule that stopped itself, or whose author has gone.
    const isMended = isOwnCode && rule.stoppedFor !== null && rule.stoppedFor !== 'all';
    const restarts = (enabled ?? (rule.enabled || isMended)) && (!rule.enabled || given.on !== undefined);
    const authorship = authorshipOf(caller);
    // What an earlier author wrote stays in the state and the versions, so the lower trust holds.
    const trust = rule.trust === 'operator' && (version ?? description) ? authorship.trust : rule.trust;
    await this.db.$transaction(async (db) => {
      const { count } = await db.rule.updateMany({
        where: { id: rule.id, version: rule.version, switchedAt: rule.switchedAt },
        data: {
          ...(version && { ...version, version: rule.version + 1, failuresInARow: 0 }),
          ...(isOwnCode && { ...authorship, ...(isMended && { stoppedFor: null, stoppedBecause: null }) }),
          ...(restarts && switchedOn(version ?? rule)),
          trust,
          description: storable(description) ?? (isOwnCode ? null : undefined),
          state: clearState ? {} : undefined,
        },
      });
      if (count === 0)
        throw new Failure('conflict', 'The rule was changed or switched meanwhile. Read it again with rule_list.');
      if (!version) return;
      const { on, code } = version;
      await db.ruleVersion.create({
        data: { ruleId: rule.id, version: rule.version + 1, on, code, author: caller.principal },
      });
      await db.ruleVersion.deleteMany({
        where: { ruleId: rule.id, version: { lte: rule.version + 1 - RULE_LIMITS.versions } },
      });
    });
  }

  private compile(code: string, on: RuleTrigger[], author: Principal): Promise<CompiledScript> {
    if (tagNumbersIn(code).length > 0)
      throw new Failure(
        'invalid_input',
        "A tag means nothing later, so a rule's code cannot hold one. Write your own words.",
      );
    return this.scripts.compile(code, toolsOfRule(author), typesOfScope(kindsOf(on, code)));
  }

  private async find(name: string, caller: Caller): Promise<Rule> {
    const rule = await this.db.rule.findFirst({ where: { ...reachOf(caller), key: keyOf(name) } });
    if (!rule) throw new Failure('not_found', `There is no rule called ${name}. rule_list shows them.`);
    return rule;
  }

  /** A run goes on after its token has been revoked. */
  private async checkCaller({ principal }: Caller): Promise<void> {
    if (await this.authors.isRevoked(principal))
      throw new Failure('refused', 'The token that asked for this has been revoked, so it can change no rule.');
  }

  private async checkRoom(caller: Caller): Promise<void> {
    if (isWinner(caller) && (await this.authors.lastWinner(caller.serverId)) !== caller.contextId)
      throw new Failure('refused', "There is a newer winner, and a winner's rule lasts only until the next.");
    const limit = isWinner(caller) ? RULE_LIMITS.rulesOfWinner : RULE_LIMITS.rules;
    if ((await this.db.rule.count({ where: reachOf(caller) })) >= limit)
      throw new Failure('too_large', `There are ${limit} rules, the most. Remove one first.`);
  }

  private async checkAuthor(rule: Rule): Promise<void> {
    const isRevoked = rule.stoppedFor === 'author' && !playerOf(rule.author as Principal);
    if (isRevoked || !(await this.authors.check(rule)).principal)
      throw new Failure(
        'refused',
        'Its author has lost their rights. Give its code again, which makes you its author.',
      );
  }

  private async views(rules: ListedRule[], caller: Caller): Promise<RuleView[]> {
    const areas = rules.some((rule) => usesAreas(triggersOf(rule))) ? await this.triggers.areas(caller) : [];
    return rules.map((rule) => viewOf(rule, areas, caller));
  }

  /** The summary goes to chat as well, so that nobody has to take the model's word for what was saved. */
  private async announce(id: string, caller: Caller, isNewVersion: boolean): Promise<Saved> {
    const isWatched = await this.sync.send(caller.serverId);
    const rule = await this.db.rule.findUniqueOrThrow({ where: { id } });
    const [view] = (await this.views([rule], caller)) as [RuleView];
    const lasts = isWinner(caller) ? ' It lasts until the next winner.' : '';
    const waits = rule.enabled ? (isWatched ? '' : ' It starts once mc-connector is back.') : ' It is switched off.';
    const summary = view.summary + lasts + waits;
    const message = `<gray>${outside(plainWording(`Saved the rule ${rule.name}. ${summary}`))}`;
    const player = caller.player ?? playerOf(caller.principal)?.name;
    if (isNewVersion && player)
      inBackground('show a saved rule', this.bus.request(say, caller.serverId, { message, player }));
    if (isNewVersion && isWinner(caller))
      inBackground("show a winner's rule", this.bus.request(tellOperators, caller.serverId, { message }));
    return { ...view, summary, status: 'saved' };
  }
}
