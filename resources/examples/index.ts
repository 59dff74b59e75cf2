import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Example } from '../../core/contract/project';
import { edgeCount } from '../../core/graph/graph';
import { SondeService } from '../../main/service';
import { connectLocally } from '../../main/service/local-client';
import { airports } from './airports';
import type { ExampleSource } from './example';
import { karate } from './karate';
import { stations } from './stations';

const sources = [karate, airports, stations];

/** Writes each example as a project, and their list as index.json. */
export async function writeExamples(folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  const examples: Example[] = [];
  for (const source of sources) examples.push(await writeExample(folder, source));
  await writeFile(join(folder, 'index.json'), JSON.stringify(examples));
}

async function writeExample(
  folder: string,
  { network: build, question, classes = [], ...example }: ExampleSource,
): Promise<Example> {
  const network = build();
  const service = new SondeService({ paths: 'any', threading: 'none' });
  await service.createProject({
    name: example.title,
    network,
    recipe: (draft) => Object.assign(draft.questions[0], { name: question, goal: example.goal, classes }),
  });
  await connectLocally(service).service.project.saveCopy({ path: join(folder, `${example.id}.sonde`) });
  await service.close();
  return { ...example, nodes: network.ids.length, edges: edgeCount(network.graph) };
}
