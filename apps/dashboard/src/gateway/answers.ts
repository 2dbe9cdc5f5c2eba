// Only types come from the contracts, so that no schema library reaches the browser.
import type * as contracts from '@lodewright/contracts';
import type { OutputOf } from '@lodewright/contracts';

export type Role = (typeof contracts.TOKEN_ROLES)[number];

export interface Me {
  id: string;
  name: string;
  role: Role;
  servers: string[];
  allServers: boolean;
  version: string;
}

export interface Token {
  id: string;
  name: string;
  role: Role;
  servers: string[] | null;
  plainText: boolean;
  createdAt: string;
  revokedAt: string | null;
  lastUsedAt: string | null;
}

export type Server = OutputOf<typeof contracts.getServerStatus> & { id: string; connected: boolean };
export type Players = OutputOf<typeof contracts.locatePlayers>;
export type UsageRows = OutputOf<typeof contracts.listUsage>;
export type UsageDay = OutputOf<typeof contracts.listUsageDays>['items'][number];
export type AuditRecord = OutputOf<typeof contracts.listAudit>['items'][number];
export type ErrorGroup = OutputOf<typeof contracts.listErrors>['items'][number];
export type MapPlace = OutputOf<typeof contracts.listPlaces>['items'][number];
export type TrailPoint = OutputOf<typeof contracts.getTrail>['items'][number];
export type LastJob = OutputOf<typeof contracts.getLastJob>;
export type Task = OutputOf<typeof contracts.listTasks>['items'][number];
export type JobNews = contracts.InputOf<typeof contracts.jobChanged>;
export type BotNews = contracts.InputOf<typeof contracts.botEvent>;
