import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { ROOT } from './stack.ts';

const hash = (algorithm: string, text: string): string => createHash(algorithm).update(text).digest('hex');

/** Each release with the Java that it needs, newest first. */
const RELEASES = { '26.3': 25, '1.21.11': 21, '1.21.4': 21, '1.20.1': 17 };

/** Mojang's manifest and Paper's downloads service, on loopback. A jar is a line of text, which `writeJava`'s program runs. */
export class ServerMakers {
  /** The path and the user agent of each request. */
  readonly requests: { path: string; agent: string | undefined }[] = [];
  /** By path. A test may change them. */
  readonly files = new Map<string, string>();

  private constructor(private readonly server: Server) {}

  static async start(): Promise<ServerMakers> {
    const makers: ServerMakers = new ServerMakers(
      createServer(({ url: path = '', headers }, response) => {
        makers.requests.push({ path, agent: headers['user-agent'] });
        response.writeHead(makers.files.has(path) ? 200 : 404).end(makers.files.get(path));
      }),
    );
    await once(makers.server.listen(0, '127.0.0.1'), 'listening');
    makers.publishVanilla();
    makers.publishPaper();
    return makers;
  }

  get env(): Record<string, string> {
    return { LODEWRIGHT_MOJANG_MANIFEST_URL: `${this.url}/manifest.json`, LODEWRIGHT_PAPER_API_URL: `${this.url}/v3` };
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  private get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  private publish(path: string, content: string | object): { url: string; size: number; sha1: string; sha256: string } {
    const text = typeof content === 'string' ? content : JSON.stringify(content);
    this.files.set(path, text);
    return { url: this.url + path, size: text.length, sha1: hash('sha1', text), sha256: hash('sha256', text) };
  }

  private publishVanilla(): void {
    const versions = Object.entries(RELEASES).map(([id, majorVersion]) => {
      const jar = this.publish(`/${id}/server.jar`, `${id} vanilla`);
      const downloads = { server: { url: jar.url, size: jar.size, sha1: jar.sha1 } };
      const { url, sha1 } = this.publish(`/${id}.json`, { id, downloads, javaVersion: { majorVersion } });
      return { id, type: 'release', url, sha1 };
    });
    this.publish('/manifest.json', { latest: { release: '26.3', snapshot: '26.4-snapshot-1' }, versions });
  }

  /** 26.3 has only experimental builds, and every version's newest build is one. */
  private publishPaper(): void {
    const base = '/v3/projects/paper';
    this.publish(base, {
      versions: { '26.3': ['26.3', '26.3-rc-1'], '1.21': ['1.21.11', '1.21.4'], '1.20': ['1.20.1'] },
    });
    for (const [version, minimum] of Object.entries(RELEASES)) {
      const builds = [3, 2, 1].map((id) => {
        const { url, size, sha256 } = this.publish(`/paper-${version}-${id}.jar`, `${version} paper ${id}`);
        const channel = id === 3 || version === '26.3' ? 'ALPHA' : 'STABLE';
        return { id, channel, downloads: { 'server:default': { url, size, checksums: { sha256 } } } };
      });
      this.publish(`${base}/versions/${version}`, { version: { id: version, java: { version: { minimum } } } });
      this.publish(`${base}/versions/${version}/builds`, builds);
    }
  }
}

/**
 * A JAVA_HOME whose `java` runs the practice server at the version that the jar names. Like the game, it takes its ports
 * from server.properties and insists on eula.txt. It notes the properties and the environment that it was given, and is slow
 * to stop, as a server with much to save is.
 */
export function writeJava(home: string, major: number, stopSeconds = 0): string {
  const script = `#!/bin/sh
if [ "$1" = -version ]; then echo 'openjdk version "${major}.0.1" 2025-01-01' >&2; exit; fi
grep -qx eula=true eula.txt || { echo 'You need to agree to the EULA'; exit; }
cp server.properties given.properties
env >given.env
value() { sed -n "s/^$1=//p" given.properties | tail -n 1; }
'${process.execPath}' '${join(ROOT, 'dist/practice-server/main.js')}' --directory . --world flat --version "$(cut -d ' ' -f 1 "$2")" \\
  --port "$(value server-port)" --rcon-port "$(value rcon.port)" &
server=$!
trap 'sleep ${stopSeconds}; kill $server' TERM
wait; wait
`;
  mkdirSync(join(home, 'bin'), { recursive: true });
  writeFileSync(join(home, 'bin', 'java'), script, { mode: 0o755 });
  return home;
}
