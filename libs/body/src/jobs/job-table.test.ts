import { JOB_TOOLS } from '@lodewright/tools';
import { expect, it } from 'vitest';
import { JOBS } from './job-table.ts';

it('has a job for each tool that starts one, and no other', () => {
  expect(Object.keys(JOBS).sort()).toEqual(JOB_TOOLS.map(({ name }) => name).sort());
});
