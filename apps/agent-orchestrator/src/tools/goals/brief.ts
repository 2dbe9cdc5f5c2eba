import {
  describeBody,
  getOnlinePlayers,
  getServerStatus,
  listGoals,
  type Memory,
  outside,
  searchMemories,
} from '@lodewright/contracts';
import { Tool } from '@lodewright/service';
import { agentBrief, type Caller, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { clip, lineOf, placeText } from '../memories/lines.ts';
import { Worlds } from '../memories/worlds.ts';
import { briefOfHistory } from './absence.ts';
import { showGoal } from './goal-tools.ts';

// With these the answer stays under 2,500 bytes, beside 600 for history, and a token is seldom less than two and a half.
const LINES = 4;
const LINE_BYTES = 130;
const PATH_STEPS = 4;
const STEP_BYTES = 90;
const NEARBY_BLOCKS = 128;

@Injectable()
export class BriefTool {
  constructor(private readonly worlds: Worlds) {}

  @Tool(agentBrief)
  async brief(_input: object, caller: Caller): Promise<ToolOutput<typeof agentBrief>> {
    const world = await this.worlds.of(caller);
    const { ask, worldId } = world;
    const [{ version }, { players }, near, { path, total }, latest, body, history] = await Promise.all([
      ask(getServerStatus, {}),
      ask(getOnlinePlayers, {}),
      this.worlds.placeOf(world, caller.player ?? undefined),
      ask(listGoals, { worldId, finished: false, offset: 0, limit: 0 }),
      ask(searchMemories, { worldId, limit: 2 * LINES }),
      ask(describeBody, {}),
      briefOfHistory(caller, ask),
    ]);
    const nearby = near
      ? (await ask(searchMemories, { worldId, near, radius: NEARBY_BLOCKS, limit: LINES })).memories
      : [];
    const recent = latest.memories.filter(({ id }) => !nearby.some((shown) => shown.id === id)).slice(0, LINES);
    const line = (memory: Memory): string => clip(lineOf(memory, caller, LINE_BYTES, near), LINE_BYTES);

    const steps = path.map((goal) => showGoal(goal, caller));
    const next = steps.at(-1);
    const titles = steps.map(({ id, title }) => `#${id} ${clip(title, STEP_BYTES)}`);
    if (titles.length > PATH_STEPS) titles.splice(1, titles.length - PATH_STEPS, '...');
    return {
      world: `Server ${caller.serverId}, Minecraft ${/^[\d.]+/.exec(version ?? '')?.[0] ?? 'of unknown version'}, ${players.length} online`,
      position: near ? `${caller.player === null ? 'The bot' : 'The player'} is at ${placeText(near, outside)}` : null,
      vitals: body.vitals && clip(body.vitals, 2 * LINE_BYTES),
      job: body.job && clip(body.job, LINE_BYTES),
      map: body.map,
      nextGoal: next ? { id: next.id, path: titles, doneWhen: next.doneWhen && clip(next.doneWhen, LINE_BYTES) } : null,
      openGoals: total,
      nearby: nearby.map(line),
      recent: recent.map(line),
      ...history,
    };
  }
}
