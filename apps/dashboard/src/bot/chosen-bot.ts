import type { Server } from '../gateway/answers.ts';
import { useServers } from '../overview/servers.ts';
import { useFilter } from '../route.ts';
import { useSession } from '../session.ts';

export interface ChosenBot {
  all: Server['bots'];
  /** Its name, unless it is the server's first, which requests and tasks leave unnamed. */
  address: string | undefined;
  link: Server['bot'] | undefined;
  is: (name: string) => boolean;
  choose: (name: string) => void;
}

/** The bot that the address names, or else the server's first. */
export function useChosenBot(): ChosenBot {
  const { server } = useSession();
  const status = useServers().data?.items.find(({ id }) => id === server);
  const all = status?.bots ?? [];
  const [chosen, choose] = useFilter('bot', Object.fromEntries(all.map(({ name }) => [name, name])));
  return {
    all,
    address: all.length > 1 && chosen !== all[0]?.name ? chosen : undefined,
    link: all.find(({ name }) => name === chosen) ?? status?.bot,
    is: (name) => all.length < 2 || name === chosen,
    choose,
  };
}
