import * as z from 'zod';
import { flagName, parameter, SondeError, type Question } from '../../../core/contract';
import { nodeTableOptions, rowRules, type importOptions } from '../../../core/contract/data';
import type { LocalClient } from '../../service/local-client';
import { namesProject } from '../../service/store/log-format';
import type { OpenedGraph } from './command';

export const questionFlag = z.object({
  question: parameter(z.string().optional(), {
    title: 'Question',
    description: 'For a project with several questions, the name of one. Unset, the one last worked on.',
  }),
});

const NODE_TABLE_OPTIONS: string[] = ['nodes', ...nodeTableOptions];

export interface GraphRequest {
  path: string;
  access: 'read' | 'write';
  options: z.input<typeof importOptions>;
  question?: string;
}

/** Opens a command's GRAPH, which is a graph file or a project. */
export async function openGraph(
  client: LocalClient,
  { path, access, options, question }: GraphRequest,
): Promise<OpenedGraph> {
  const { service } = client;
  const isProject = namesProject(path);
  // A node table can be joined to the copy of a project that a reading command works on.
  const joins = isProject && access === 'read' && options.nodes !== undefined;
  const misplaced =
    isProject &&
    Object.keys(options).find((name) => !(name in rowRules.shape || (joins && NODE_TABLE_OPTIONS.includes(name))));
  if (misplaced) {
    throw new SondeError(
      'invalid-input',
      `${path} is a project, so its graph has been read already and ${flagName(misplaced)} does not apply. Leave it out, or change the project with sonde update.`,
    );
  }
  const { warnings } = isProject
    ? await service.project.open({ path, copy: access === 'read' })
    : await service.data.import({ file: path, ...options });
  if (joins) warnings.push(...(await service.data.replace(options)).warnings);
  if (question !== undefined) {
    await service.project.selectQuestion({ question: findQuestion(client.project().document.questions, question).id });
  }
  return { path, isProject, warnings };
}

function findQuestion(questions: Question[], name: string): Question {
  const matches = questions.filter((question) => question.name === name);
  if (matches.length === 1) return matches[0];
  const names = questions.map((question) => `"${question.name}"`).join(', ');
  const fault = matches.length === 0 ? 'no question' : 'more than one question';
  throw new SondeError('invalid-input', `The project has ${fault} named "${name}". Its questions are ${names}.`);
}
