import { settingsShape } from '@lodewright/config';
import { SERVICE_NAMES } from '@lodewright/contracts';
import { z } from 'zod';

interface Shape {
  properties?: Record<string, Shape>;
  additionalProperties?: Shape;
}

/** The chart sets these itself, or takes them from a Secret. */
const NOT_IN_VALUES = [
  ...['servers', 'directories', 'practice', 'health', 'has-workspace', 'reload-on-change'],
  ...['gateway.host', 'gateway.port', 'claude-code.oauth-token'],
];
const NOT_IN_A_SERVER = ['directory', 'rcon.password'];

/** A section of the settings. Its defaults and descriptions are in the reference. */
function settings(section: Shape, without: string[]): z.ZodType {
  const noise = (key: string, value: unknown): unknown =>
    ['$schema', 'default', 'description', 'format'].includes(key) ? undefined : value;
  const copy = JSON.parse(JSON.stringify(section, noise)) as Shape;
  for (const path of without.map((dotted) => dotted.split('.'))) {
    const key = path.pop() ?? '';
    delete path.reduce<Shape | undefined>((shape, name) => shape?.properties?.[name], copy)?.properties?.[key];
  }
  return z.unknown().meta({ ...copy });
}

const section = (shape: z.ZodRawShape): z.ZodType => z.strictObject(shape).partial();
const [text, flag, count] = [z.string(), z.boolean(), z.int().min(1).max(10_000)];
const port = z.int().min(1).max(65_535);
const size = text.regex(/^\d+(Mi|Gi|Ti)$/);
const labels = z.record(text, text);
const secretKey = z.strictObject({ name: text.min(1), key: text.min(1) });
/** Kubernetes's own objects, which its API server checks. */
const object = z.looseObject({});
const objects = z.array(object);
const mounted = z.strictObject({ volume: object, subPath: text.optional() });

const pod = {
  ...{ resources: object, podSecurityContext: object, affinity: object, tolerations: objects },
  ...{ podAnnotations: labels, nodeSelector: labels, priorityClassName: text },
};
const workload = {
  ...pod,
  ...{ env: objects, envFrom: objects, volumes: objects, volumeMounts: objects, egress: objects },
  ...{ replicas: count, podLabels: labels, nearPods: labels, topologySpreadConstraints: objects },
};
const autoscaling = section({ enabled: flag, maxReplicas: count, targetCPUUtilizationPercentage: count });
const [fixed, scaled] = [section(workload), section({ ...workload, autoscaling })];
const tls = section({ enabled: flag, serverSecret: text, caSecret: text, clientSecret: text });
const bundled = { ...pod, tls, size, image: text.min(1) };

const server = section({
  ...workload,
  settings: settings((settingsShape as Shape).properties?.servers?.additionalProperties ?? {}, NOT_IN_A_SERVER),
  rconSecret: secretKey,
  folder: mounted,
  schematics: z.boolean(),
  snapshotsSize: size,
  sidecar: z.strictObject({ volume: text.min(1), subPath: text.optional() }),
});

const values = section({
  // Helm gives this to a chart that is another's dependency.
  global: object,
  image: section({
    repository: text.regex(/^[\w.:/-]*$/),
    tag: text.regex(/^[\w.-]*$/),
    digests: z.partialRecord(z.enum(SERVICE_NAMES), text.regex(/^sha256:[0-9a-f]{64}$/)),
    pullPolicy: z.enum(['Always', 'IfNotPresent', 'Never']),
    pullSecrets: z.array(text),
  }),
  settings: settings(settingsShape as Shape, NOT_IN_VALUES),
  // Narrower than the settings allow: an id becomes part of a label, and of a variable's name.
  servers: z.record(text.max(32).regex(/^[a-z0-9]+(-[a-z0-9]+)*$/), server),
  existingSecret: text,
  modelKeysSecret: text,
  workspace: section({
    directories: z.record(text.regex(/^\w[\w.-]{0,39}$/), mounted),
    claudeCode: section({ enabled: flag, tokenSecret: secretKey, volume: object, size }),
  }),
  services: section({
    ...Object.fromEntries(SERVICE_NAMES.map((name) => [name, name === 'mc-connector' ? fixed : scaled])),
    workspace: fixed,
  }),
  storageClass: text,
  service: section({ type: z.enum(['ClusterIP', 'NodePort', 'LoadBalancer']), port, annotations: labels }),
  ingress: section({ enabled: flag, className: text, annotations: labels, host: text, tlsSecret: text }),
  nats: section({ ...bundled, url: text.regex(/^((nats|tls):\/\/[^@,\s/]+(,(nats|tls):\/\/[^@,\s/]+)*)?$/) }),
  postgres: section({
    ...bundled,
    ...{ host: text.regex(/^[\w.-]*$/), port, database: text.regex(/^[\w-]+$/), user: text.regex(/^\S+$/) },
    ...{ passwordSecret: secretKey, maxConnections: count },
  }),
  podDisruptionBudgets: section({ enabled: flag }),
  networkPolicy: section({ enabled: flag, gatewayFrom: objects, metricsFrom: objects, internet: objects }),
  monitoring: section({
    serviceMonitor: section({ enabled: flag, interval: text.regex(/^\d+[sm]$/), labels }),
    rules: section({ enabled: flag, labels }),
    dashboard: section({ enabled: flag, labels }),
  }),
  traces: section({ endpoint: text.regex(/^(https?:\/\/\S+)?$/), sampleRatio: z.number().min(0).max(1) }),
});

export const valuesSchema = z.toJSONSchema(values, { target: 'draft-7' });
