import { Failure, plainWording } from '@lodewright/contracts';
import { printComponent } from '@lodewright/minecraft';
import { inBackground, Tool } from '@lodewright/service';
import { type Caller, showBar, showTitle, type ToolInput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { createHash } from 'node:crypto';
import type { Bar } from '../../game/boss-bars/bar-commands.ts';
import { ABANDONED_MS, BossBars } from '../../game/boss-bars/boss-bars.ts';
import { audience } from '../../game/chat/audience.ts';
import { styled } from '../../game/chat/chat.ts';
import { GameEvents } from '../../game/events/game-events.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { GameVersion } from '../../server/version/game-version.ts';
import { ruleOf } from './rule-of.ts';
import { WatchedRules } from './watched-rules.ts';

/** Half of all that there can be, so that runs and votes keep theirs. */
const MAX_BARS = 100;

/** Rules' titles and boss bars. */
@Injectable()
export class RuleScreens {
  private readonly bars = new Map<string, { rule: string; bar: Bar; until: number }>();

  constructor(
    private readonly bossBars: BossBars,
    private readonly rcon: Rcon,
    private readonly rules: WatchedRules,
    private readonly version: GameVersion,
    events: GameEvents,
  ) {
    rules.onChange(() => this.removeEnded());
    events.onEvent(({ kind, proved }) => {
      if (kind === 'player_joined' && proved) inBackground("show rules' bars to a newcomer", this.showAgain());
    });
  }

  @Tool(showTitle)
  async title({ player, title, subtitle, actionBar }: ToolInput<typeof showTitle>): Promise<Record<string, never>> {
    // A subtitle appears only with a title, and stays for the next one unless it is replaced.
    const parts = (title ?? subtitle) ? { subtitle: subtitle ?? '', title: title ?? '' } : {};
    const version = await this.version.get();
    for (const [place, text] of Object.entries({ ...parts, actionbar: actionBar }))
      if (text !== undefined)
        await this.rcon.write(`title ${audience(player)} ${place} ${printComponent(styled(text), version)}`);
    return {};
  }

  @Tool(showBar)
  async bar(
    { player, key, title = '', progress, color, hide }: ToolInput<typeof showBar>,
    caller: Caller,
  ): Promise<Record<string, never>> {
    const rule = ruleOf(caller);
    const id = `rule-${createHash('sha256')
      .update(JSON.stringify([rule, key, player]))
      .digest('hex')
      .slice(0, 24)}`;
    await this.removeEnded();
    if (hide) return this.bars.delete(id) ? this.bossBars.remove({ id }) : {};
    if (!this.bars.has(id) && this.bars.size >= MAX_BARS)
      throw new Failure('busy', `Rules show ${MAX_BARS} bars, the most. Hide those that are done with.`);
    const text = plainWording(styled(title).reduce((all, span) => all + span.text, ''));
    const bar = { id, player, color, title: text, progress: Math.min(1, Math.max(0, progress)) };
    this.bars.set(id, { rule, bar, until: Date.now() + ABANDONED_MS });
    return this.bossBars.show(bar);
  }

  private async removeEnded(): Promise<void> {
    for (const [id, { rule, until }] of this.bars)
      if ((until < Date.now() || !this.rules.isOn(rule)) && this.bars.delete(id)) await this.bossBars.remove({ id });
  }

  private async showAgain(): Promise<void> {
    await this.removeEnded();
    for (const { bar } of this.bars.values()) if (bar.player === undefined) await this.bossBars.show(bar);
  }
}
