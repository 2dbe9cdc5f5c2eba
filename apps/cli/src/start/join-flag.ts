const PREFIX = 'LODEWRIGHT_SERVERS__DEFAULT__';
const TARGET = /^(?:\[([\da-f:.]+)\]|([a-z_][\w.-]*|\d[\w-]*\.[\w.-]+))(?::(\d{1,5}|lan))?$/i;

/** `--join` as settings. A host with no port has the game's usual one. */
export function joinSettings(given: string): Record<string, string> {
  const target = given.trim().toLowerCase();
  // The game shows only the port when it opens a world.
  const full = target === 'lan' || /^\d+$/.test(target) ? `127.0.0.1:${target}` : target;
  const [, inBrackets, name, port = '25565'] = TARGET.exec(full) ?? [];
  const host = inBrackets ?? name;
  if (!host || host.length > 253 || !(port === 'lan' || (Number(port) >= 1 && Number(port) <= 65_535)))
    throw new Error(
      'Give --join HOST:PORT, such as 127.0.0.1:25565, or "lan" for the world that this machine has open to LAN, or HOST:lan for that of another.',
    );
  return {
    [`${PREFIX}RCON__ENABLED`]: 'false',
    [`${PREFIX}HOST`]: host,
    [`${PREFIX}LAN__ENABLED`]: String(port === 'lan'),
    ...(port !== 'lan' && { [`${PREFIX}PORT`]: String(Number(port)) }),
  };
}
