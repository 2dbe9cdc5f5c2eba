import { isAtLeast, OLDEST_SUPPORTED_VERSION } from '@lodewright/minecraft';

export type ServerKind = 'vanilla' | 'paper';

export interface GameServerFlags {
  server?: ServerKind;
  gameVersion?: string;
  acceptEula?: boolean;
  upgradeWorld?: boolean;
  op?: string[];
}

export function checkGameServerFlags({ server, gameVersion, acceptEula, upgradeWorld, op }: GameServerFlags): void {
  const given = {
    '--game-version': gameVersion,
    '--accept-eula': acceptEula,
    '--upgrade-world': upgradeWorld,
    '--op': op,
  };
  const stray = Object.entries(given).find(([, value]) => value !== undefined)?.[0];
  if (!server && stray)
    throw new Error(
      `${stray} goes with --server vanilla or --server paper. The practice server is set under "practice".`,
    );
  if (
    gameVersion !== undefined &&
    !(/^\d+\.\d+(?:\.\d+)?$/.test(gameVersion) && isAtLeast(gameVersion, OLDEST_SUPPORTED_VERSION))
  )
    throw new Error(`Give --game-version a release from ${OLDEST_SUPPORTED_VERSION} on, such as 1.21.4.`);
  if (upgradeWorld && !gameVersion) throw new Error('--upgrade-world needs --game-version, the version to upgrade to.');
  if (op?.some((name) => !/^\w{1,16}$/.test(name)))
    throw new Error("Give --op a player's name, of up to 16 letters, digits and _. Repeat it for more players.");
}
