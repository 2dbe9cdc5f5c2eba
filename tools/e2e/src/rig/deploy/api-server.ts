import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePorts } from '../game-server.ts';
import { until } from '../until.ts';
import type { Workbench } from './programs.ts';

/** Takes any `spec`: the Prometheus operator's own definitions are in no package that the check may install. */
function monitoringKind(kind: string): object {
  const [group, plural] = ['monitoring.coreos.com', `${kind.toLowerCase()}s`];
  const spec = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  };
}

/** A real kube-apiserver and etcd, with no node. Its one namespace enforces the restricted Pod Security level. */
export class ApiServer {
  static readonly NAMESPACE = 'games';

  private constructor(private readonly bench: Workbench) {}

  static async start(bench: Workbench): Promise<ApiServer> {
    const [clients, peers, api] = (await freePorts(3)).map((port) => `127.0.0.1:${port}`);
    const [token, namespace] = [randomUUID(), ApiServer.NAMESPACE];
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const cluster = { server: `https://${api}`, 'certificate-authority': 'api/apiserver.crt' };
    const files = {
      'accounts.key': privateKey.export({ type: 'sec1', format: 'pem' }),
      'tokens.csv': `${token},admin,admin,system:masters\n`,
      kubeconfig: JSON.stringify({
        clusters: [{ name: 'own', cluster }],
        users: [{ name: 'admin', user: { token } }],
        contexts: [{ name: 'own', context: { cluster: 'own', user: 'admin', namespace } }],
        'current-context': 'own',
      }),
    };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(bench.folder, name), text, { mode: 0o600 });
    bench.start([
      ...[
        'etcd',
        '--data-dir=etcd',
        `--listen-client-urls=http://${clients}`,
        `--advertise-client-urls=http://${clients}`,
      ],
      ...[`--listen-peer-urls=http://${peers}`, `--initial-advertise-peer-urls=http://${peers}`],
      `--initial-cluster=default=http://${peers}`,
    ]);
    const started = bench.start([
      ...['kube-apiserver', `--etcd-servers=http://${clients}`, '--cert-dir=api', '--token-auth-file=tokens.csv'],
      ...['--bind-address=127.0.0.1', '--advertise-address=127.0.0.1', `--secure-port=${api?.split(':')[1]}`],
      ...['--service-account-key-file=accounts.key', '--service-account-signing-key-file=accounts.key'],
      ...[`--service-account-issuer=https://${api}`, '--service-cluster-ip-range=10.96.0.0/16'],
      ...['--authorization-mode=RBAC', '--endpoint-reconciler-type=none'],
    ]);
    const server = new ApiServer(bench);
    await until('kube-apiserver', () => started.output.includes('Serving securely'), 90_000);
    await until('kube-apiserver to be ready', () => server.kubectl(['get', '--raw', '/readyz']), 90_000);
    const labels = Object.fromEntries(
      ['enforce', 'warn'].map((mode) => [`pod-security.kubernetes.io/${mode}`, 'restricted']),
    );
    server.apply([
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace, labels } },
      ...['ServiceMonitor', 'PrometheusRule'].map(monitoringKind),
    ]);
    server.kubectl(['wait', '--for=condition=Established', 'crd', '--all']);
    return server;
  }

  /** A warning, such as of a deprecated field or a pod that is not restricted, fails it. */
  kubectl(args: string[], input?: string): string {
    return this.bench.run(['kubectl', '--warnings-as-errors', ...args], { input });
  }

  apply(items: object[], ...flags: string[]): string {
    return this.kubectl(
      ['apply', '--validate=strict', ...flags, '-f', '-'],
      JSON.stringify({ apiVersion: 'v1', kind: 'List', items }),
    );
  }

  list<Item>(kinds: string): Item[] {
    return (JSON.parse(this.kubectl(['get', kinds, '-o', 'json'])) as { items: Item[] }).items;
  }
}
