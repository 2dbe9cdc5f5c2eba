import type { Page } from '@lodewright/contracts';
import type { Server } from '../gateway/answers.ts';
import { type Reading, useRead } from '../gateway/reading.ts';

export const useServers = (): Reading<Page<Server>> => useRead('/servers', 5_000);
