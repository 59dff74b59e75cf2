import { refuseHuge, refuseSentinels } from '../../../core/attachment/attribute-columns';
import { numberColumn } from '../../../core/attachment/graph/columns';
import { GraphForecaster } from '../../../core/attachment/graph/forecaster';
import { admitToNetwork } from '../../../core/attachment/graph/growth';
import { completed, inOrderOfArrival } from '../../../core/attachment/graph/training-set';
import { admitToItemNetwork } from '../../../core/attachment/ratings/item-network';
import { checkedItems } from '../../../core/attachment/ratings/table';
import { formatCount } from '../../../core/numbers';
import type { Admission, Inspection, Newcomer, NodeAttachment, Prediction } from '../../../core/contract/arrivals';
import { SondeError } from '../../../core/errors';
import { readNewcomers, readNewItems } from '../../../core/workflows/arrivals/files/arrivals';
import type { TableOptions } from '../../../core/formats/options';
import { describeNotice } from '../../../core/formats/report';
import { idTable, type Network } from '../../../core/graph/network';
import type { JobContext } from '../context';
import { readInput } from '../read-input';
import { warmForecaster, type ModelInput, type WarmForecaster } from './warm-forecaster';

const MOST_PREDICTIONS = 250_000;
const LINKS_LISTED = 3;
/** For more users than this, a prediction's links are found only when it is inspected. */
const FEW_USERS = 20;
const LINKS_DRAWN = 8;
const EFFECTS_DRAWN = 500;

export interface NewcomerInput {
  model: ModelInput;
  newcomer?: Admission;
  file?: string;
  rules: TableOptions;
}

export async function predict(
  input: NewcomerInput & { users?: string[] },
  context: JobContext,
): Promise<{ newcomers: Newcomer[]; predictions: Prediction[]; warnings: string[] }> {
  const { forecaster } = warmForecaster(input.model, context);
  const { newcomers: gathered, warnings } = await gather(input, forecaster, context);
  const data = context.chunk(input.model.data);
  const each = data.kind === 'graph' ? 1 : (input.users ?? data.users).length;
  if (each * gathered.length > MOST_PREDICTIONS) {
    const asked = `That would be ${formatCount(each * gathered.length, 'prediction')}, and the limit is ${formatCount(MOST_PREDICTIONS, 'prediction')}`;
    throw new SondeError('too-large', `${asked}. Give fewer newcomers at a time, or choose some users.`);
  }
  const question = { users: input.users, links: each <= FEW_USERS ? LINKS_LISTED : 0 };
  // Newcomers may link to each other, but none of them has a value to offer yet.
  const waiting = new Set(data.kind === 'graph' ? gathered.map(({ id }) => id) : []);
  const newcomers = gathered.map((newcomer) => ({
    ...newcomer,
    links: newcomer.links.filter(({ id }) => !waiting.has(id)),
  }));
  const predictions = newcomers.flatMap((newcomer, k) => {
    context.monitor.progress('Predicting', k / newcomers.length);
    context.monitor.checkpoint();
    const own = forecaster.predict(asModelSees(newcomer, forecaster, context), question, context.monitor);
    const middle = ({ value, interval }: Prediction): number => (interval ? interval[0] + interval[1] : value);
    return own.sort((a, b) => b.value - a.value || middle(b) - middle(a));
  });
  if (predictions.length === 0)
    throw new SondeError('invalid-input', 'The ratings of all those users are given. Ask about another user.');
  return { newcomers, predictions, warnings };
}

export function inspect(
  { model, newcomer, user }: { model: ModelInput; newcomer: Newcomer; user?: string },
  context: JobContext,
): Inspection {
  const { forecaster } = warmForecaster(model, context);
  const seen = asModelSees(newcomer, forecaster, context);
  const [prediction] = forecaster.predict(
    seen,
    { users: user === undefined ? undefined : [user], links: LINKS_DRAWN },
    context.monitor,
  );
  if (!prediction)
    throw new SondeError('invalid-input', `The rating of user "${user}" is given. Ask about another user.`);
  const effects = forecaster instanceof GraphForecaster ? forecaster.effect(seen, prediction.value, EFFECTS_DRAWN) : [];
  return { prediction, effects };
}

export interface Admitted {
  /** All of the model's admissions, old and new. */
  admitted: Admission[];
  count: number;
  /** Made before each arrival's value was seen. */
  predictions: Prediction[];
  warnings: string[];
  network?: Network;
  attachment?: NodeAttachment;
}

export async function admit(input: NewcomerInput, context: JobContext): Promise<Admitted> {
  const { model } = input;
  const { newcomers, warnings } = await gather(input, warmForecaster(model, context).forecaster, context);
  // The value of a node that was admitted on a prediction corrects that admission, which keeps its place.
  const values = new Map(newcomers.map(({ id, value }) => [id, value]));
  const corrected = new Set(
    model.admitted.filter(({ id, value }) => value === undefined && values.get(id) !== undefined).map(({ id }) => id),
  );
  const admitted = model.admitted.map((old) => (corrected.has(old.id) ? { ...old, value: values.get(old.id) } : old));
  const warm = warmForecaster({ ...model, admitted }, context);
  const { forecaster } = warm;
  const predictions: Prediction[] = [];
  for (const newcomer of newcomers.filter(({ id }) => !corrected.has(id))) {
    context.monitor.progress('Admitting', predictions.length / newcomers.length);
    const seen = asModelSees(newcomer, forecaster, context);
    if (forecaster instanceof GraphForecaster) predictions.push(...forecaster.predict(seen, { links: LINKS_LISTED }));
    warm.admit(seen);
    admitted.push(seen);
  }
  const result = { admitted, count: newcomers.length, predictions, warnings };
  if (!(forecaster instanceof GraphForecaster))
    return { ...result, network: admitToItemNetwork(context.network, admitted) };
  const { value, time } = model.source;
  const network = admitToNetwork(context.network, newcomers, value);
  // Refuses a date that cannot be read now, and not at the next refit.
  if (time)
    inOrderOfArrival(
      network,
      time,
      Int32Array.from(newcomers, ({ id }) => idTable(network).get(id)!),
    );
  return { ...result, network, attachment: forecaster.attachment() };
}

async function gather(
  { model, newcomer, file, rules }: NewcomerInput,
  forecaster: WarmForecaster['forecaster'],
  context: JobContext,
): Promise<{ newcomers: Admission[]; warnings: string[] }> {
  const data = context.chunk(model.data);
  const { network } = context;
  const { value } = model.source;
  function checked(given: readonly Admission[]): Admission[] {
    refuseHuge(
      value,
      given.map((own) => own.value ?? 0),
      (at) => given[at].id,
    );
    return data.kind === 'ratings' ? checkedItems(data, given) : [...given];
  }
  if (newcomer) {
    refuseSentinels(newcomer, (data.kind === 'ratings' ? data : network).attributes, value);
    return { newcomers: checked([newcomer]), warnings: [] };
  }
  if (file) {
    const input = await readInput(file);
    const { arrivals, notices } = await (data.kind === 'ratings'
      ? readNewItems(input, { ids: data.users, attributes: data.attributes }, rules)
      : readNewcomers(
          input,
          {
            ids: [...new Set([...network.ids, ...data.ids])],
            attributes: network.attributes,
            value,
          },
          rules,
        ));
    return { newcomers: checked(arrivals), warnings: notices.map((notice) => describeNotice(notice)) };
  }
  if (!(forecaster instanceof GraphForecaster))
    throw new SondeError('invalid-input', 'Describe a new item, or give a table of them.');
  const values = numberColumn(network, value);
  const ids = network.ids.filter((id, node) => Number.isNaN(values[node]) && !forecaster.knows(id));
  if (ids.length === 0) {
    throw new SondeError(
      'invalid-input',
      `No node is waiting for a value of "${value}". Describe a newcomer, or give a table of them.`,
    );
  }
  return { newcomers: ids.map((id) => ({ id, attributes: [], links: [] })), warnings: [] };
}

/** With what the network says of it, and without its links to nodes that have no value to offer. */
function asModelSees(newcomer: Admission, forecaster: WarmForecaster['forecaster'], context: JobContext): Admission {
  if (!(forecaster instanceof GraphForecaster)) return newcomer;
  const whole = completed(context.network, newcomer);
  return { ...whole, links: whole.links.filter(({ id }) => forecaster.knows(id) || !idTable(context.network).has(id)) };
}
