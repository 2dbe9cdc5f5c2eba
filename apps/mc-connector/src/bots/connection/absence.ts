/** Why the bot is not in the game. */
export interface Absence {
  message: string;
  /** `never`: not until the settings change or the server restarts. */
  retry: 'soon' | 'later' | 'never';
}

const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 60_000;

export const NEEDS_ACCOUNT: Absence = {
  message: 'The server is in online mode, and the bot has no account. Set bot.auth to microsoft to give it one.',
  retry: 'never',
};

export const UNREACHABLE: Absence = {
  message: "The bot cannot reach the game's port. Start the server, or check the settings host and port.",
  retry: 'soon',
};

const NEEDS_MODS: Absence = {
  message: 'The server requires mods that the bot does not have. Set bot.enabled to false.',
  retry: 'never',
};

// Each matches the game's translation key, and the English that Paper and proxies send in its place.
const DEPARTURES: [RegExp, Absence][] = [
  [/unverified_username|failed to verify username|invalid session|not authenticated/i, NEEDS_ACCOUNT],
  [
    /not_whitelisted|not white-?listed/i,
    { message: "The bot is not on the whitelist. Run whitelist add with the bot's name.", retry: 'later' },
  ],
  [/banned/i, { message: "The bot is banned. Run pardon with the bot's name.", retry: 'later' }],
  [
    /disconnect\.spam|spamming|packet.?rate|too many packets/i,
    {
      message:
        'The server kicked the bot for spam. It will join again in a minute. If that recurs, exempt it in the anti-spam plugin.',
      retry: 'later',
    },
  ],
  [/server_full|server is full/i, { message: 'The server is full. The bot will try again.', retry: 'later' }],
  [
    /duplicate_login|name_taken|another location|already (?:connected|online)/i,
    {
      message: "Somebody else logged in under the bot's name. Give the bot a name or account of its own.",
      retry: 'later',
    },
  ],
  [/forge|fabric|\bfml\b|\bmods?\b/i, NEEDS_MODS],
  [
    /outdated|incompatible|unsupported protocol|not supported|this server is version/i,
    { message: "The server refuses the bot's version. Set bot.version to one that it accepts.", retry: 'never' },
  ],
  [
    /ip forwarding|with velocity/i,
    { message: "The server takes players only through its proxy. Set port to the proxy's port.", retry: 'never' },
  ],
  [
    /xbox|microsoft|own minecraft|profile data|invalid_grant|expired_token/i,
    { message: "The bot's Microsoft sign-in failed. Check that the account owns the game.", retry: 'later' },
  ],
  [/ECONNREFUSED|ENOTFOUND|EHOSTUNREACH|ETIMEDOUT/, UNREACHABLE],
];

/** Our own words for the reason that a server or a library gave. */
export function explainDeparture(reason: string, stay: { joined: boolean; modded: boolean }): Absence {
  const known = DEPARTURES.find(([pattern]) => pattern.test(reason))?.[1];
  // Once in the game, the reason may be whatever a moderator typed, and that must not keep the bot out for good.
  if (known && !(stay.joined && known.retry === 'never')) return known;
  if (stay.joined) return { message: 'The bot was disconnected, and will join again.', retry: 'soon' };
  if (stay.modded) return { ...NEEDS_MODS, retry: 'later' };
  return { message: "The bot could not join, and will try again. The server's log may say why.", retry: 'soon' };
}

export function retryDelayMs({ retry }: Absence, failures: number): number | undefined {
  if (retry === 'never') return undefined;
  return retry === 'later' ? LAST_RETRY_MS : Math.min(FIRST_RETRY_MS * 2 ** failures, LAST_RETRY_MS);
}
