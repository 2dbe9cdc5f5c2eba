import type { ServiceName } from '@lodewright/contracts';

/** Set by the bundler, from the root package.json. */
declare const LODEWRIGHT_VERSION: string | undefined;

export const VERSION = typeof LODEWRIGHT_VERSION === 'string' ? LODEWRIGHT_VERSION : '0.0.0';

/** Which service this process is. Inject it. */
export class Identity {
  constructor(
    readonly service: ServiceName,
    /** The one server that an mc-connector serves, from `LODEWRIGHT_SERVER`. Null in the others, which serve all. */
    readonly serverId: string | null,
    /** Where it may keep files, from `LODEWRIGHT_DATA_DIR`. Null when it has no such place. */
    readonly dataDir: string | null,
    /** Whether this replica has `directories` and Claude Code, from `has-workspace` at its start. */
    readonly hasWorkspace = true,
  ) {}
}
