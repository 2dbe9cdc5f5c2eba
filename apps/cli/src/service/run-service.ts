import { SERVICE_NAMES } from '@lodewright/contracts';
import { pathToFileURL } from 'node:url';
import { bundleOf } from './bundles.ts';

/** The service runs in this very process, so that a container's signals reach it with nothing in between. */
export async function runService(name: string): Promise<void> {
  if (!SERVICE_NAMES.some((known) => known === name)) {
    throw new Error(`There is no service "${name}". The services are ${SERVICE_NAMES.join(', ')}.`);
  }
  await import(pathToFileURL(bundleOf(name)).href);
}
