import { idTable, type Network } from '../../graph/network';
import { fromTriplets, type SymmetricMatrix } from '../../linalg/sparse';
import type { SavedModel } from '../../project/arrivals';
import type { ChunkRef, StoreChunk } from '../../project/chunks';
import type { ProjectDocument } from '../../project/document';
import type { PlanSetup } from '../../project/plan';
import { nodeRoles } from '../../project/planning/options';
import type { Question } from '../../project/question';

export interface Succession {
  before: Network;
  after: Network;
  renamed: ReadonlyMap<string, string>;
  read<Value>(ref: ChunkRef<Value>): Value;
  store: StoreChunk;
}

/** Makes all that the document says of a node follow it into the next version of the network. */
export function followNodes(draft: ProjectDocument, succession: Succession): void {
  for (const question of draft.questions) {
    reorderPrior(question, succession);
    if (question.plan.measurements?.kind === 'edges') reorientEdges(question, succession);
    if (succession.renamed.size > 0) renameInQuestion(question, succession);
  }
  if (succession.renamed.size > 0) for (const model of draft.arrivals.models) renameInModel(model, succession);
}

function renamer({ renamed }: Succession): (id: string) => string {
  return (id) => renamed.get(id) ?? id;
}

function hasSameNodes(succession: Succession): boolean {
  const { before, after } = succession;
  return (
    before.ids.length === after.ids.length && before.ids.map(renamer(succession)).every((id) => idTable(after).has(id))
  );
}

/** Gives every record within the value the new id of its node. */
function renameRecords(value: unknown, rename: (id: string) => string): void {
  if (typeof value !== 'object' || value === null) return;
  if ('id' in value && !('measurement' in value && value.measurement)) value.id = rename(String(value.id));
  for (const child of Object.values(value)) renameRecords(child, rename);
}

function renameInQuestion({ answers, notes, label, plan }: Question, succession: Succession): void {
  const { read, store } = succession;
  const rename = renamer(succession);
  const renameInSetup = ({ constraints, measurements }: Omit<PlanSetup, 'measured'>): void => {
    for (const role of nodeRoles) constraints[role] = constraints[role].map(rename);
    if (measurements?.kind !== 'file') return;
    const content = read(measurements.content);
    measurements.content = store({ ...content, nodes: content.nodes.map(rename) });
  };
  renameRecords([answers, notes, label], rename);
  for (const audit of label.audits ?? []) {
    audit.known = audit.known.map(rename);
    // The same row numbers no longer show that the audit was drawn from the same nodes.
    if (!hasSameNodes(succession)) delete audit.scope;
  }
  renameInSetup(plan);
  for (const made of plan.plans) {
    if (!made.setup.measurements) renameRecords(made.picks, rename);
    renameInSetup(made.setup);
    const { informed, members } = read(made.nodes);
    made.nodes = store({
      informed: informed.map((ids) => ids.map(rename)),
      members: members?.map((ids) => ids.map(rename)),
    });
  }
}

function renameInModel(model: SavedModel, succession: Succession): void {
  const { read, store } = succession;
  const rename = renamer(succession);
  const [data, attachment] = [read(model.data), read(model.attachment)];
  if (data.kind === 'ratings') return;
  model.data = store({ ...data, ids: data.ids.map(rename) });
  model.attachment = store({ ...attachment, ids: attachment.ids.map(rename) });
  renameRecords(model.admitted, rename);
  delete model.forecast;
}

/** A difference along an edge is named from the end that comes first, so a new order can turn its name and sign. */
function reorientEdges({ plan }: Question, succession: Succession): void {
  const [before, after] = [idTable(succession.before), idTable(succession.after)];
  for (const answer of plan.measured) {
    const ends = [...answer.id.matchAll(/(?= - )/g)]
      .map(({ index }) => [answer.id.slice(0, index), answer.id.slice(index + 3)])
      .find((pair) => pair.every((id) => before.has(id) || after.has(id) || succession.renamed.has(id)))
      ?.map(renamer(succession));
    if (!ends) continue;
    const turned = after.get(ends[0])! > after.get(ends[1])!;
    answer.id = (turned ? ends.reverse() : ends).join(' - ');
    for (const given of turned ? [answer, ...(answer.reviews ?? [])] : [])
      if (typeof given.label === 'number') given.label = -given.label;
  }
}

/** A prior from a file is held by position. It can follow the same nodes into another order, but fits no others. */
function reorderPrior(question: Question, succession: Succession): void {
  if (!question.priorMatrix) return;
  const { before, after, read, store } = succession;
  const position = Int32Array.from(before.ids.map(renamer(succession)), (id) => idTable(after).get(id) ?? -1);
  if (!hasSameNodes(succession)) {
    delete question.priorMatrix;
    delete question.plan.priorFile;
  } else if (position.some((to, from) => to !== from)) {
    question.priorMatrix = store(permuted(read(question.priorMatrix), position));
  }
}

function permuted({ offsets, indices, values, diagonal }: SymmetricMatrix, position: Int32Array): SymmetricMatrix {
  const rows = new Int32Array(indices.length);
  const moved = new Float64Array(diagonal.length);
  position.forEach((to, from) => {
    rows.fill(to, offsets[from], offsets[from + 1]);
    moved[to] = diagonal[from];
  });
  const columns = indices.map((node) => position[node]);
  return { ...fromTriplets(position.length, position.length, { rows, columns, values }), diagonal: moved };
}
