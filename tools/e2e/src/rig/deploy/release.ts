import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isReady } from '../replica.ts';
import { ROOT } from '../stack.ts';
import { until } from '../until.ts';
import { ApiServer } from './api-server.ts';
import { type Container, Containers } from './containers.ts';
import { containerOf, type KubernetesObject } from './pod-spec.ts';
import { CHART, type Workbench } from './programs.ts';

export async function untilReady(container: Container): Promise<void> {
  try {
    await until('a service', () => isReady(`http://${container.address}:7421`), 60_000);
  } catch (cause) {
    throw new Error(`A service never became ready:\n${container.output}`, { cause });
  }
}

/** The chart, installed by Helm on a real API server, with one process for each workload that it stored there. */
export class Release {
  readonly running: Record<string, Container> = {};
  readonly containers: Containers;
  objects: KubernetesObject[] = [];

  constructor(
    private readonly bench: Workbench,
    private readonly api: ApiServer,
    /** The folder behind each claim. */
    private readonly claims: Record<string, string>,
  ) {
    this.containers = new Containers(bench);
  }

  static hostOf = (workload: string): string => `${workload}.${ApiServer.NAMESPACE}.svc`;

  addSecrets(secrets: Record<string, Record<string, string>>): void {
    const secret = { apiVersion: 'v1', kind: 'Secret' };
    this.api.apply(
      Object.entries(secrets).map(([name, stringData]) => ({ ...secret, metadata: { name }, stringData })),
    );
  }

  /** Installs or upgrades, with these values over those of a file in tools/e2e/deploy/values. */
  install(name: string, file: string, values: object): void {
    writeFileSync(join(this.bench.folder, 'values.json'), JSON.stringify(values));
    const files = ['-f', join(ROOT, 'tools/e2e/deploy/values', file), '-f', 'values.json'];
    this.bench.run(['helm', 'upgrade', '--install', name, CHART, ...files]);
    this.sync();
  }

  sync(): void {
    this.objects = this.api.list('deployments,statefulsets,configmaps,secrets');
    for (const [workload, container] of Object.entries(this.running))
      container.remount(containerOf(this.objects, workload, this.claims).mounts);
  }

  data(kind: string, name: string): Record<string, string> | undefined {
    return this.objects.find((object) => object.kind === kind && object.metadata.name === name)?.data;
  }

  secret(key: string): string {
    return Buffer.from(this.data('Secret', 'lw')?.[key] ?? '', 'base64').toString();
  }

  async start(workload: string): Promise<Container> {
    const host = Release.hostOf(workload);
    const container = await this.containers.start(containerOf(this.objects, workload, this.claims), host);
    this.containers.name(host, container);
    return (this.running[workload] = container);
  }

  /** Returns its exit code. */
  async stop(workload: string): Promise<number | null | undefined> {
    const container = this.running[workload];
    delete this.running[workload];
    await container?.stop('SIGTERM');
    return container?.child.exitCode;
  }
}
