const NAMED = [
  /Could not pass event \S+ to (\S+) v/,
  /Error occurred (?:\(in the plugin loader\) )?while (?:enabling|disabling|loading) (\S+) v/,
  /[Tt]ask (?:#\d+ )?for (\S+) (?:v\S+ )?generated an exception/,
  /Plugin (\S+) (?:v\S+ )?generated an exception/,
  / in plugin (\S+) v/,
  /provided by '([^']+)'/,
  /install these plugins to run '([^']+)'/,
  /Could not load (?:plugin )?'(?:[^']*[/\\])?([^'/\\]+\.jar)'/,
  /Mixin apply for mod (\S+) failed/,
];

const PLATFORM_CLASS =
  /^(?:java|javax|jdk|sun|com\.sun|net\.minecraft(?:forge)?|net\.neoforged|net\.fabricmc|cpw\.mods|com\.mojang|org\.bukkit|org\.spigotmc|io\.papermc|com\.destroystokyo|co\.aikar|ca\.spottedleaf|org\.spongepowered|io\.netty|com\.google|org\.apache|org\.yaml|com\.mysql|org\.sqlite|it\.unimi|net\.kyori)\./;
const PLATFORM_JAR =
  /^(?:paper|purpur|folia|spigot|craftbukkit|minecraft|server|forge|neoforge|fabric-loader)(?:$|[-_])/i;

export interface Frame {
  /** Class and method, without what changes from one start to the next. */
  method: string;
  line: string;
}

export const isOwnCode = ({ method }: Frame): boolean => !PLATFORM_CLASS.test(method);

const withoutVersion = (jar: string): string => jar.replace(/\.jar$/, '').replace(/[-_]v?\d.*$/, '');

function ownerOf({ line }: Frame): string | undefined {
  const name = /at TRANSFORMER\/(\w+)@/.exec(line)?.[1] ?? /(?:at |\[)([^\s/[\]:]+\.jar)/.exec(line)?.[1];
  return name && !PLATFORM_JAR.test(withoutVersion(name)) ? withoutVersion(name) : undefined;
}

/** The plugin or mod: as the server's own words name it, else by the first frame that is not the platform's. */
export function sourceOf(headings: string[], frames: Frame[]): string | null {
  for (const heading of headings) {
    for (const pattern of NAMED) {
      const name = pattern.exec(heading)?.[1];
      if (name) return (name.endsWith('.jar') ? withoutVersion(name) : name).slice(0, 64);
    }
  }
  const owner = frames.filter(isOwnCode).map(ownerOf).find(Boolean);
  return owner?.slice(0, 64) ?? /^\[([\w-]{1,64})\] /.exec(headings[0] ?? '')?.[1] ?? null;
}
