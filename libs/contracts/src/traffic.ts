import { connectorLeaving, callAbandoned } from './addresses.ts';
import { approvalChanged, decideApproval, listApprovals } from './approvals.ts';
import { botEvent, botState, botWatched, contextClosed, getLastJob, jobChanged } from './body.ts';
import { browseMemories, getTile, getTrail, listPlaces, listTiles, locatePlayers } from './browsing.ts';
import { decideChange, getChange, listChanges } from './changes.ts';
import { companionLine, haltBody, listTasks, stopTask } from './companion.ts';
import { getOnlinePlayers, getServerStatus, getWorldId, removeBossBar, say, showBossBar } from './connector.ts';
import { callTool, closeSession, describeSession, listAudit, openSession, stopBot } from './door.ts';
import { listEdits, sendSchematicPart, undoWholeRun } from './edits.ts';
import { errorCaught, listErrors } from './errors.ts';
import { gameEvent, gameEventRead } from './game-events.ts';
import { listGoals } from './goals.ts';
import {
  deedDone,
  erasePlayer,
  findAccounts,
  importHistory,
  listHistory,
  listVisitors,
  recordVisits,
  tallyLag,
  tallyPlayers,
} from './history.ts';
import {
  countChunks,
  listAreas,
  listChunks,
  listLandmarks,
  markUnreachable,
  noteLandmarks,
  recordChunks,
} from './map.ts';
import { addMemory, getMemory } from './memory.ts';
import type { Contract, EventContract, NewsContract, ServiceName } from './messages.ts';
import { commandTaken, operatorCommand } from './player-commands.ts';
import { ruleTriggered } from './rules.ts';
import { cancelRun, getRun, listRunSteps, listRuns, runCancelled, runFinished, runProgress, startRun } from './runs.ts';
import {
  deleteSchematic,
  describeSchematic,
  drawSchematic,
  listSchematicFiles,
  readSchematicPart,
  storeSchematic,
} from './schematics.ts';
import { runSelftest } from './selftest.ts';
import { reloadSettings, settingsChanged } from './settings.ts';
import { tokenEnded, tokenRevoked } from './tokens.ts';
import { describeTerrain, getTerrainTile, listSeenChunks, listSeenRegions, measureGround } from './terrain.ts';
import { listUsage, listUsageDays } from './usage.ts';
import {
  castVote,
  closeBallot,
  confirmPrompt,
  countBallot,
  denyCommand,
  denyPrompt,
  getVote,
  listRounds,
  openBallot,
  peekAtBallot,
  promptCommand,
  promptWon,
  showBallot,
  startRound,
  tellOperators,
  tendBallot,
  voteChanged,
  voteCommand,
} from './vote.ts';

/** What one service does on NATS, beside answering its own requests. */
export interface Traffic {
  sends: Contract[];
  hears: (EventContract | NewsContract)[];
  /** The services that it may ask anything, tools included. */
  commands?: ServiceName[];
}

/** Each service's NATS user may do this and no more. */
export const TRAFFIC: Record<ServiceName, Traffic> = {
  gateway: {
    sends: [
      ...[callTool, openSession, describeSession, closeSession, listAudit, listUsage, reloadSettings],
      ...[listApprovals, decideApproval, callAbandoned, runSelftest],
      ...[getLastJob, listTasks, stopTask],
      ...[listUsageDays, locatePlayers, getTrail, stopBot, haltBody, peekAtBallot, gameEventRead],
      ...[listSchematicFiles, describeSchematic, drawSchematic, deleteSchematic],
      ...[sendSchematicPart, storeSchematic, readSchematicPart],
      ...[getWorldId, browseMemories, listGoals, listTiles, getTile, listPlaces],
      ...[describeTerrain, getTerrainTile, measureGround],
      ...[startRun, getRun, listRuns, listRunSteps, cancelRun, listChanges, getChange, decideChange, listErrors],
      ...[
        getVote,
        listRounds,
        startRound,
        denyPrompt,
        getServerStatus,
        botWatched,
        tokenRevoked,
        tokenEnded,
        listEdits,
        undoWholeRun,
      ],
    ],
    hears: [
      ...[settingsChanged, connectorLeaving, tokenRevoked, gameEvent, gameEventRead],
      ...[runProgress, voteChanged, jobChanged, botEvent, botState, approvalChanged],
    ],
  },
  'agent-orchestrator': {
    commands: ['mc-connector', 'memory', 'agent-orchestrator'],
    sends: [
      ...[settingsChanged, commandTaken, contextClosed, approvalChanged, callAbandoned],
      ...[runProgress, runCancelled, runFinished],
    ],
    hears: [
      ...[settingsChanged, connectorLeaving, runCancelled, runFinished, botEvent, callAbandoned],
      ...[operatorCommand, companionLine, errorCaught, promptWon, ruleTriggered, tokenEnded],
    ],
  },
  memory: { sends: [], hears: [settingsChanged, gameEvent, deedDone] },
  'prompt-vote': {
    sends: [
      ...[openBallot, showBallot, tendBallot, castVote, countBallot, closeBallot, confirmPrompt],
      ...[say, tellOperators, showBossBar, removeBossBar, getOnlinePlayers, getServerStatus],
      ...[getRun, promptWon, commandTaken, voteChanged],
    ],
    hears: [settingsChanged, connectorLeaving, promptCommand, voteCommand, denyCommand, runFinished],
  },
  'mc-connector': {
    sends: [
      ...[addMemory, getMemory, listAreas, listLandmarks, noteLandmarks],
      ...[countChunks, listChunks, recordChunks, markUnreachable, listSeenRegions, listSeenChunks],
      ...[deedDone, importHistory, recordVisits, erasePlayer],
      ...[listHistory, listVisitors, findAccounts, tallyLag, tallyPlayers],
      ...[operatorCommand, promptCommand, voteCommand, denyCommand, companionLine, errorCaught],
      ...[connectorLeaving, jobChanged, botEvent, botState, gameEvent, ruleTriggered],
    ],
    hears: [settingsChanged, commandTaken, contextClosed, botWatched, runProgress, runCancelled, callAbandoned],
  },
};
