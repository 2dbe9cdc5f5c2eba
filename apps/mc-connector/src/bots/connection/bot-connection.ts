import type { BodyApi, BotReport, ConnectorApi, Handover, JoinOrder, Remote, SeenBlocks } from '@lodewright/body';
import type { BotSettings, ServerSettings } from '@lodewright/config';
import { Failure, type Player } from '@lodewright/contracts';
import type { Region } from '@lodewright/minecraft';
import { Identity, inBackground, log } from '@lodewright/service';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { BotClient, BotClients } from '../../game/clients/bot-clients.ts';
import { Recipes } from '../../game/recipes/recipes.ts';
import { Link } from '../../server/config/link.ts';
import { ping } from '../../server/config/ping.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { FolderError } from '../../server/folder/text-file.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { GameVersion } from '../../server/version/game-version.ts';
import { versionOfStatus } from '../../server/version/status-version.ts';
import { type Absence, explainDeparture, retryDelayMs, UNREACHABLE } from './absence.ts';
import { BotProcess } from './bot-process.ts';
import { obstacleToJoining, versionToJoin } from './join-plan.ts';
import { AWAY_FOR_NIGHT, untilAllAreUp } from './night.ts';

/** After a stay this long, the back-off starts over. */
const STEADY_MS = 60_000;

/** Which of a server's bots one is. */
export interface BotSlot {
  settingsIn(server: ServerSettings): BotSettings;
  /** Of its keys in the connector's bucket. */
  keyPrefix: string;
  /** Stands for its name until that is known. */
  label: string;
}

/** Keeps one bot in the game whenever it can be there, and says why when it cannot. */
export class BotConnection implements BotClient {
  readonly link: Link;
  /** The bot's account while it is in the game. */
  player?: Player;
  /** Set from when it leaves for the night until it is back. */
  away?: Handover;
  seedHash?: string;
  private process?: BotProcess;
  private joiningAs?: string;
  private lastName?: string;
  private readonly presenceListeners: ((isIn: boolean) => void)[] = [];
  private readonly host: Partial<ConnectorApi> = {
    recipes: () => this.recipes.book(),
    leaveForNight: () => this.leaveForNight(),
  };
  private retry?: NodeJS.Timeout;
  private failures = 0;
  /** Raised to abandon the attempt under way. */
  private attempt = 0;
  private stopped = false;

  constructor(
    private readonly slot: BotSlot,
    private readonly config: ServerConfig,
    private readonly version: GameVersion,
    private readonly identity: Identity,
    private readonly recipes: Recipes,
    private readonly rcon: Rcon,
    private readonly clients: BotClients,
  ) {
    this.link = new Link('bot', slot.keyPrefix === '' ? undefined : this.settings.username);
    config.onChange(
      (server) => [
        { ...slot.settingsIn(server), 'hide-buried-ore': null, 'leave-at-night': null, owners: null, persona: null },
        server.directory,
        server.host,
        server.port,
        server.lan,
        server.rcon.enabled,
        server.version,
      ],
      () => this.start(),
    );
    rcon.onConnect(() => this.process ?? this.start());
    config.onLanOpen(() => this.process ?? this.start());
  }

  get settings(): BotSettings {
    return this.slot.settingsIn(this.config.settings);
  }

  get serverId(): string {
    return this.config.serverId;
  }

  get isOffline(): boolean {
    return this.settings.auth === 'offline';
  }

  /** With a Microsoft account the setting may be an address, so the name is known only once it has joined. */
  get name(): string {
    return this.isOffline ? this.settings.username : (this.lastName ?? this.slot.label);
  }

  get isNamed(): boolean {
    return this.isOffline || this.lastName !== undefined;
  }

  start(): void {
    this.failures = 0;
    this.tryToJoin();
  }

  /** After `stop`, as when a reload has put it back in the settings. */
  restart(): void {
    this.stopped = false;
    this.start();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.abandon();
  }

  /** Called when the bot has joined, and when it has left. */
  onPresence(listener: (isIn: boolean) => void): void {
    this.presenceListeners.push(listener);
  }

  /** Adds to what the bot's process may ask of us. */
  answer(methods: Partial<ConnectorApi>): void {
    Object.assign(this.host, methods);
  }

  /** Throws, with the reason, while the bot is not in the game. */
  get body(): Remote<BodyApi> {
    if (this.player && this.process) return this.process.body;
    throw new Failure('unavailable', `The bot is not in the game. ${this.link.status.message ?? 'It is joining.'}`);
  }

  blockStates(region: Region): Promise<SeenBlocks | null> {
    return this.body.ask('blockStates', region);
  }

  /** The last resort for a body that does not stop. It joins again. */
  kill(): void {
    this.process?.stop();
  }

  /** By name too, since the server lists the bot a moment before its process reports that it has joined. */
  is({ name, uuid }: Player): boolean {
    return uuid === this.player?.uuid || name === this.joiningAs;
  }

  private tryToJoin(): void {
    if (!this.stopped) inBackground('run the bot', this.joinAndStay());
  }

  private async abandon(): Promise<void> {
    this.attempt++;
    clearTimeout(this.retry);
    this.process?.stop();
    await this.process?.ended;
  }

  private async joinAndStay(): Promise<void> {
    const leaving = this.abandon();
    const attempt = this.attempt;
    await leaving;
    const plan = await this.plan().catch((error: unknown): Absence => {
      if (error instanceof FolderError) return { message: error.message, retry: 'soon' };
      throw error;
    });
    if (attempt !== this.attempt) return;
    const absence = 'order' in plan ? await this.stay(plan.order, plan.modded) : plan;
    if (attempt !== this.attempt) return;

    if (absence === AWAY_FOR_NIGHT) {
      await untilAllAreUp(this.rcon, () => attempt === this.attempt);
      return attempt === this.attempt ? this.start() : undefined;
    }
    const delayMs = retryDelayMs(absence, this.failures++);
    if (delayMs === undefined) {
      this.away = undefined;
      return this.link.set('off', `${absence.message} ${this.withoutBot()}`);
    }
    this.link.set('connecting', absence.message);
    this.retry = setTimeout(() => this.tryToJoin(), delayMs);
  }

  private async plan(): Promise<Absence | { order: JoinOrder; modded: boolean }> {
    const { settings } = this.config;
    const bot = this.settings;
    const { dataDir } = this.identity;
    const folder = bot.enabled ? await this.config.properties() : undefined;
    const obstacle = obstacleToJoining(bot, { onlineMode: folder?.onlineMode, hasDataDir: dataDir !== null });
    if (obstacle) return obstacle;
    // With neither a folder nor a password no server was named, and whatever has the usual port is not ours to join.
    if (!folder && !settings.rcon.password && settings.rcon.enabled)
      return { message: 'No Minecraft server is set.', retry: 'later' };

    const address = this.config.gameAddress(folder);
    if ('absence' in address) return { message: address.absence, retry: 'soon' };
    const { reachable, status } = await ping(address.host, address.port);
    if (!reachable) return UNREACHABLE;
    const told = bot.version ?? settings.version ?? (status && versionOfStatus(status));
    const version = versionToJoin(told ?? (await this.version.get()));
    if (typeof version !== 'string') return version;

    const order: JoinOrder = {
      ...address,
      version,
      username: bot.username,
      auth: bot.auth,
      viewDistance: bot['view-distance'],
    };
    if (bot.auth === 'microsoft' && dataDir) {
      order.profilesFolder = join(dataDir, 'bot-accounts', this.config.serverId);
      await mkdir(order.profilesFolder, { recursive: true, mode: 0o700 });
    }
    return { order, modded: status?.modded ?? false };
  }

  private async stay(order: JoinOrder, modded: boolean): Promise<Absence> {
    const startedAt = Date.now();
    if (this.link.status.state !== 'connecting') this.link.set('connecting', 'The bot is joining.');
    this.joiningAs = order.auth === 'offline' ? order.username : undefined;
    this.process = new BotProcess(order, this.host, (report) => this.hear(report));
    const reason = await this.process.ended;
    const joined = this.player !== undefined;
    if (joined && Date.now() - startedAt > STEADY_MS) this.failures = 0;
    this.process = this.player = this.joiningAs = undefined;
    if (joined) for (const listener of this.presenceListeners) listener(false);
    return joined && this.away ? AWAY_FOR_NIGHT : explainDeparture(reason, { joined, modded });
  }

  private async leaveForNight(): Promise<void> {
    const { process } = this;
    this.away = await process?.body.ask('handOver', undefined);
    this.link.set('connecting', AWAY_FOR_NIGHT.message);
    process?.stop();
  }

  private hear(report: BotReport): void {
    if (report.type === 'chat') this.clients.hear({ ...report, bot: this.name });
    else if (report.type === 'announcement') this.clients.hearAnnouncement(report, this.name);
    else if (report.type === 'recipes') this.recipes.heard(report.name, report.packet, report.version);
    else if (report.type === 'joined') {
      [this.player, this.lastName] = [report.player, report.player.name];
      this.seedHash = this.config.isBotAlone ? report.seedHash : undefined;
      if (this.config.isBotAlone) inBackground("find the game's version", this.version.findAgain());
      if (this.away) this.process?.body.tell('takeOver', this.away);
      this.away = undefined;
      this.link.set('connected');
      for (const listener of this.presenceListeners) listener(true);
    } else if (report.type === 'sign-in') {
      // The status reaches models and viewers, so the code goes only to whoever reads our log.
      this.link.set('connecting', "The bot waits for its Microsoft sign-in. mc-connector's log has the code.");
      log.warn(`To sign the bot in, open ${report.url} and enter the code ${report.code}.`);
    }
  }

  private withoutBot(): string {
    if (this.config.isBotAlone) return 'With no RCON, nothing in the game works without it.';
    return this.config.settings.directory === undefined
      ? "The operator's tools work without it; for in-game commands, set directory so that the log is read."
      : "The operator's tools work without it, and in-game commands come from the log.";
  }
}
