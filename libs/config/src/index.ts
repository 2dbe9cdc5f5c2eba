export { decodeText, detectEncoding } from './decode-text.ts';
export {
  loadSettings,
  parseSettings,
  readSettingsFile,
  SettingsError,
  settingsPath,
  type SettingsFile,
} from './load.ts';
export type { ModelSettings } from './models.ts';
export type { ServerSettings, Settings } from './schema.ts';
export { settingsShape, type Shape } from './shape.ts';
export { isWithin, realPathOf } from './directories.ts';
export * from './finding.ts';
export { causeOf, isUnknownAuthority } from './cause.ts';
export { setVariableLine, SHELL_VARIABLES } from './shell.ts';
export * from './free-space.ts';
export { isExecutable } from './is-executable.ts';
export { snapshotFolderOf } from './admin.ts';
export { type BotSettings, botsOf } from './bots.ts';
