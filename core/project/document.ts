import { SondeError } from '../errors';
import type { Network } from '../graph/network';
import { emptyArrivalsState, type ArrivalsState } from './arrivals';
import type { ChunkRef } from './chunks';
import { emptyDataState, type DataState } from './data';
import { createQuestion, type Question } from './question';
import { emptyReportState, type ReportState } from './report';
import { emptyViewState, type ViewState } from './view';

/** All that a project holds, as plain immutable data. Users' text is never the key of an object. */
export interface ProjectDocument {
  name: string;
  network: ChunkRef<Network>;
  /** Never empty. */
  questions: Question[];
  activeQuestion: string;
  data: DataState;
  view: ViewState;
  arrivals: ArrivalsState;
  report: ReportState;
}

export function createDocument(name: string, network: ChunkRef<Network>): ProjectDocument {
  const question = createQuestion('first', 'Question 1', 'values');
  return {
    name,
    network,
    questions: [question],
    activeQuestion: question.id,
    data: emptyDataState(),
    view: emptyViewState(),
    arrivals: emptyArrivalsState(),
    report: emptyReportState(),
  };
}

/** The question with this id or, without one, the question being worked on. Works on drafts too. */
export function questionOf({ questions, activeQuestion }: ProjectDocument, id?: string): Question {
  const question = questions.find((candidate) => candidate.id === (id ?? activeQuestion));
  if (question) return question;
  // An undo can take the active question away.
  if (id === undefined) return questions[0];
  throw new SondeError('invalid-input', 'That question is no longer in the project. Choose another one.');
}

export function answeredIds({ questions }: ProjectDocument): string[] {
  return [...new Set(questions.flatMap(({ answers }) => answers.map(({ id }) => id)))];
}
