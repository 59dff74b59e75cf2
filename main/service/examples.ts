import { readFile } from 'node:fs/promises';
import type { Example } from '../../core/contract/project';
import { SondeError } from '../../core/errors';
import { distPath } from '../paths';
import type { CallContext } from './context';

export async function listExamples(): Promise<Example[]> {
  return JSON.parse(await readFile(distPath('examples', 'index.json'), 'utf8'));
}

/** Each example is a project file made by the build. */
export async function findExample(id: string): Promise<{ example: Example; path: string }> {
  const example = (await listExamples()).find((candidate) => candidate.id === id);
  if (!example) throw new SondeError('invalid-input', `There is no example "${id}".`);
  return { example, path: distPath('examples', `${id}.sonde`) };
}

/** The analyst works on a copy. */
export async function openExample(id: string, { workspace, scope }: CallContext): Promise<Example> {
  const { example, path } = await findExample(id);
  await workspace.open(scope, path, { copy: true });
  return example;
}
