import { requireAttribute, type Network } from '../../core/graph/network';
import type { Question } from '../../core/project/question';
import type { SondeService } from '../../main/service';
import { connectLocally } from '../../main/service/local-client';
import type { ExampleSource } from './example';

/** The open project's question, ready to be tried: with its first answers, and with Sonde's picks beside random ones. */
export async function preparePractice(
  host: SondeService,
  column: string,
  { positive, budgets }: NonNullable<ExampleSource['practice']>,
): Promise<Question> {
  const { service } = connectLocally(host);
  const network = (await service.project.chunk(host.project!.document.network)) as Network;
  const truth = [...requireAttribute(network, column).values];
  // A search starts, as real ones do, from one known case of each kind.
  const given = positive ? [truth.indexOf(positive), truth.findIndex((label) => label !== positive)] : [];
  if (positive) await service.project.updateQuestion({ positiveClass: positive });
  await service.plan.configure({ changes: { observed: given.map((node) => network.ids[node]) } });
  for (const node of given) await service.label.answer({ id: network.ids[node], label: truth[node], unasked: true });

  const { methods } = await service.evaluate.compare({ truth: column, positive, budgets });
  // In a search, the mean of random checks is known exactly: they find the positives at an even rate.
  const whole = { checks: truth.length - given.length, score: truth.filter((label) => label === positive).length - 1 };
  const random = positive
    ? [{ checks: 0, score: 0 }, whole]
    : methods.find(({ role }) => role === 'baseline')!.points.map(({ checks, score }) => ({ checks, score }));
  const [question] = host.project!.document.questions;
  return { ...question, label: { ...question.label, practice: { column, random } } };
}
