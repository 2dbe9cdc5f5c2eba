import { join } from 'node:path';
import type { ContainerSpec, Mount } from './containers.ts';

interface Source {
  name: string;
  items?: { key: string; path: string }[];
}

interface Volume {
  name: string;
  configMap?: Source;
  projected?: { sources: { configMap?: Source; secret?: Source }[] };
  persistentVolumeClaim?: { claimName: string };
}

interface PodContainer {
  name: string;
  image: string;
  command?: string[];
  args?: string[];
  env?: { name: string; value?: string; valueFrom?: { secretKeyRef: { name: string; key: string } } }[];
  envFrom?: { secretRef: { name: string } }[];
  volumeMounts: { name: string; mountPath: string; subPath?: string }[];
}

export interface KubernetesObject {
  kind: string;
  metadata: { name: string };
  data?: Record<string, string>;
  spec?: { template: { spec: { containers: PodContainer[]; volumes: Volume[] } } };
}

/** Resolves a workload's Secrets, ConfigMaps and claims as the kubelet would, and fails where that would. */
export function containerOf(
  objects: KubernetesObject[],
  workload: string,
  claims: Record<string, string>,
): ContainerSpec {
  const pod = objects.find(({ metadata, spec }) => metadata.name === workload && spec?.template)?.spec?.template.spec;
  const container = pod?.containers.find(({ name }) => name !== 'game');
  if (!pod || !container) throw new Error(`There is no workload ${workload}`);

  const read = (kind: 'Secret' | 'ConfigMap', { name, items }: Source): Record<string, string> => {
    const data = objects.find((object) => object.kind === kind && object.metadata.name === name)?.data;
    if (!data) throw new Error(`${workload} needs the ${kind} ${name}`);
    const entries = (items ?? Object.keys(data).map((key) => ({ key, path: key }))).map(({ key, path }) => {
      const value = data[key];
      if (value === undefined) throw new Error(`${workload} needs ${key} in the ${kind} ${name}`);
      return [path, kind === 'Secret' ? Buffer.from(value, 'base64').toString() : value] as const;
    });
    return Object.fromEntries(entries);
  };

  const env: Record<string, string> = {};
  for (const { secretRef } of container.envFrom ?? []) Object.assign(env, read('Secret', secretRef));
  for (const { name, value = '', valueFrom } of container.env ?? []) {
    const from = valueFrom?.secretKeyRef;
    Object.assign(
      env,
      from ? read('Secret', { name: from.name, items: [{ key: from.key, path: name }] }) : { [name]: value },
    );
  }

  const mounts: Record<string, Mount> = {};
  for (const { name, mountPath, subPath = '' } of container.volumeMounts) {
    const volume = pod.volumes.find((known) => known.name === name);
    const claimed = claims[volume?.persistentVolumeClaim?.claimName ?? ''];
    const files = {};
    for (const { configMap, secret } of volume?.projected?.sources ?? [{ configMap: volume?.configMap }])
      Object.assign(files, configMap && read('ConfigMap', configMap), secret && read('Secret', secret));
    mounts[mountPath] = claimed ? join(claimed, subPath) : files;
  }
  const image = /([\w-]+)[:@]/.exec(container.image.split('/').at(-1) ?? '')?.[1] ?? '';
  return { image, env, mounts, command: [...(container.command ?? []), ...(container.args ?? [])] };
}
