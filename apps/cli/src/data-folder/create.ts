import { accessSync, constants, mkdirSync } from 'node:fs';

export function createDataFolder(dataDir: string): void {
  try {
    // As root, Postgres runs as another user, who must be able to pass through.
    mkdirSync(dataDir, { recursive: true, mode: process.getuid?.() === 0 ? 0o711 : 0o700 });
    accessSync(dataDir, constants.W_OK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Error(
      `Cannot use ${dataDir} as the data folder (${code}). Give --data-dir a folder that you can write to.`,
      {
        cause: error,
      },
    );
  }
}
