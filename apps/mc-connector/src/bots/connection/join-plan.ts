import type { ServerSettings } from '@lodewright/config';
import { equivalentDataVersion } from '@lodewright/game-data';
import { compareVersions, isLegalName, OLDEST_SUPPORTED_VERSION } from '@lodewright/minecraft';
import { createRequire } from 'node:module';
import { type Absence, NEEDS_ACCOUNT } from './absence.ts';

// This one small file, so that mineflayer itself loads only in the bot's process.
const { latestSupportedVersion } = createRequire(import.meta.url)('mineflayer/lib/version.js') as {
  latestSupportedVersion: string;
};

const off = (message: string): Absence => ({ message, retry: 'never' });

/** What keeps the bot out whatever the server answers. `onlineMode` is undefined with no folder. */
export function obstacleToJoining(
  bot: ServerSettings['bot'],
  facts: { onlineMode: boolean | undefined; hasDataDir: boolean },
): Absence | undefined {
  if (!bot.enabled) return off('The bot is disabled. Set bot.enabled to true to have it join.');
  if (bot.auth === 'microsoft') {
    return facts.hasDataDir
      ? undefined
      : off("The bot has nowhere to keep its account's tokens. Set LODEWRIGHT_DATA_DIR.");
  }
  if (facts.onlineMode) return NEEDS_ACCOUNT;
  if (!isLegalName(bot.username)) return off('bot.username is not a player name. Use up to 16 letters, digits and _.');
  return undefined;
}

/** The version to join as. It is always given to mineflayer, whose own detection throws on one it does not know. */
export function versionToJoin(wanted: string | undefined): string | Absence {
  if (wanted === undefined) {
    return { message: 'The server does not tell its version, which the bot needs. Set version.', retry: 'later' };
  }
  const version = equivalentDataVersion(wanted);
  if (version && compareVersions(version, latestSupportedVersion) <= 0) return version;
  if (compareVersions(wanted, latestSupportedVersion) > 0) {
    return off(
      `Minecraft ${wanted} is too new for the bot, which supports up to ${latestSupportedVersion}. With ViaVersion and ViaBackwards on the server, set bot.version to "${latestSupportedVersion}".`,
    );
  }
  return off(
    `The bot does not support Minecraft ${wanted}, only releases from ${OLDEST_SUPPORTED_VERSION} to ${latestSupportedVersion}.`,
  );
}
