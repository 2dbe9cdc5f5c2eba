import writeFileAtomic from 'write-file-atomic';

/** Replaces a file in one step, so that no reader sees half of it. Only its owner can read it. */
export const writePrivateFile = (path: string, text: string): void => writeFileAtomic.sync(path, text, { mode: 0o600 });
