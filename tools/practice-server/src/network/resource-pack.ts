import protocol, { type Client } from 'minecraft-protocol';
import { createHash } from 'node:crypto';
import type { Game } from '../game/game.ts';
import { wireText } from '../text/text-writer.ts';
import { translate } from '../text/text.ts';

const DECLINED = 1;
/** Accepted and downloaded. Any other result is the client's last word on the pack. */
const UNDER_WAY = [3, 4];

/** Without `resource-pack-id` the game makes one from the address, as a UUID of version 3. */
function idOf({ resourcePack, resourcePackId }: Game['properties']): string {
  if (resourcePackId) return resourcePackId.toLowerCase();
  const hash = createHash('md5').update(resourcePack).digest();
  hash[6] = ((hash[6] ?? 0) & 0x0f) | 0x30;
  hash[8] = ((hash[8] ?? 0) & 0x3f) | 0x80;
  return hash.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** Sends the pack, and calls `then` once the client has answered. As on Paper, an answer under another id is none. */
export function offerResourcePack(game: Game, client: Client, then = (): void => undefined): void {
  const { properties, version } = game;
  const [uuid, hasId] = [idOf(properties), version.atLeast('1.20.3')];
  const onAnswer = (answer: { uuid?: string; result: number }): void => {
    if ((hasId && answer.uuid !== uuid) || UNDER_WAY.includes(answer.result)) return;
    client.off('resource_pack_receive', onAnswer);
    if (answer.result !== DECLINED || !properties.requireResourcePack) return then();
    const reason = wireText(translate('multiplayer.requiredTexturePrompt.disconnect'), version);
    client.write(client.state === protocol.states.PLAY ? 'kick_disconnect' : 'disconnect', { reason });
    client.socket.end();
  };
  client.on('resource_pack_receive', onAnswer);
  client.write(hasId ? 'add_resource_pack' : 'resource_pack_send', {
    uuid,
    url: properties.resourcePack,
    hash: '',
    forced: properties.requireResourcePack,
  });
}

/** minecraft-protocol ends the configuration as soon as it has sent the registries, so that packet is held back. */
export function holdForResourcePack(game: Game, client: Client): void {
  const write = client.write.bind(client);
  client.write = (name: string, fields: object): void => {
    if (name === 'finish_configuration') offerResourcePack(game, client, () => write(name, fields));
    else write(name, fields);
  };
}
