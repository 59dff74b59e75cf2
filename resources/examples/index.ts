import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import Papa from 'papaparse';
import type { Example } from '../../core/contract/project';
import { edgeCount } from '../../core/graph/graph';
import type { Network } from '../../core/graph/network';
import { ALL_ATTRIBUTES } from '../../core/model/settings';
import { conclusionOptions } from '../../core/project/conclusion-options';
import { comparisonInputs } from '../../core/project/staleness';
import { SondeService } from '../../main/service';
import { connectLocally } from '../../main/service/local-client';
import { abstracts } from './abstracts';
import { accounts } from './accounts';
import type { ExampleSource, Table } from './example';
import { karate } from './karate';
import { preparePractice } from './practice';
import { stations } from './stations';
import { wells } from './wells';

const sources = [abstracts, accounts, wells, karate, stations];

/** Writes each example as a project beside the tables that it was made from, and their list as index.json. */
export async function writeExamples(folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  const examples: Example[] = [];
  for (const source of sources) examples.push(await writeExample(folder, source));
  await writeFile(join(folder, 'index.json'), JSON.stringify(examples));
}

async function writeExample(folder: string, source: ExampleSource): Promise<Example> {
  const { data, question, classes = [], conclusions, practice, ...example } = source;
  const host = new SondeService({ paths: 'any', threading: 'none' });
  const { service } = connectLocally(host);
  const made = data();
  const network = 'ids' in made ? made : await imported(join(folder, example.id), made);
  const create = (prepared?: object): Promise<unknown> =>
    host.createProject({
      name: example.title,
      network,
      recipe(draft) {
        const [first] = draft.questions;
        Object.assign(first, { name: question, goal: example.goal, classes, outcomeColumns: [example.truth] });
        first.settings.attributes = [ALL_ATTRIBUTES];
        if (conclusions) first.label.conclusions = conclusionOptions.parse(conclusions);
        Object.assign(first, prepared);
        // The same network is stored under a new reference, which would make the prepared comparison stale.
        const { comparison } = first.evaluate;
        if (comparison) {
          const inputs = comparisonInputs(draft, first, comparison.settings);
          first.evaluate = { ...first.evaluate, comparison: { ...comparison, inputs } };
        }
      },
    });
  await create();
  // Made anew from the prepared question, the project has no history for the analyst to undo.
  if (practice) await create(await preparePractice(host, example.truth!, practice));
  await service.project.saveCopy({ path: join(folder, `${example.id}.sonde`) });
  await host.close();
  return { ...example, nodes: network.ids.length, edges: edgeCount(network.graph) };
}

async function imported(stem: string, tables: { file: Table; nodes?: Table }): Promise<Network> {
  const written = async (path: string, table: Table): Promise<string> => {
    await writeFile(path, Papa.unparse(table));
    return path;
  };
  const file = await written(`${stem}.csv`, tables.file);
  const nodes = tables.nodes && (await written(`${stem}-nodes.csv`, tables.nodes));
  const host = new SondeService({ paths: 'any', threading: 'none' });
  const { service } = connectLocally(host);
  await service.data.import({ file, nodes });
  const network = (await service.project.chunk(host.project!.document.network)) as Network;
  await host.close();
  return network;
}
