export const EXIT = { failed: 1, usage: 2, notRunning: 3 } as const;

export const EXIT_HELP = `Exit codes:
  0  done
  1  it failed, or doctor or selftest found a fault
  2  the command line is wrong
  3  Lodewright is not running, or cannot be reached`;

export class NotRunning extends Error {
  override name = 'NotRunning';
}
