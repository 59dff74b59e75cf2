import { SondeError } from '../../errors';
import { idTable } from '../../graph/network';
import { unmonitored, type Monitor } from '../../monitor';
import type { ModelSelector } from '../model-selector';
import { range, remembered } from '../arrays';
import { attributeOf, attributesOf } from '../attribute-columns';
import { mean } from '../../linalg/statistics';
import type { Admission, Newcomer, Ratings } from '../data';
import { sampledMean, toPrediction, type Findings, type Forecaster, type Question } from '../forecaster';
import type { LikelyLink, Prediction } from '../results';
import { describe, keyOf, type Evidence } from '../description';
import { constantOf, likeliestOf, spreadOf, type Unconditioned } from '../unconditioned';
import { describeCases, ratingInputs } from './cases';
import { Histories, type Profile } from './histories';
import { ratersOf, userIndex, withItems, withYear } from './table';
import { unknownRows, type RatingsTraining } from './training';

/** Showing more ratings must leave this share of the training cases to fit to. */
const LEAST_SHARE_OF_CASES = 0.1;

interface Selection {
  readonly selector: ModelSelector;
  /** The attachment's coefficients in the default model, on the columns of a profile's kernel. */
  readonly taps?: readonly number[];
  readonly typicalSpread: number;
}

interface Catalogue {
  readonly data: Ratings;
  readonly histories: Histories;
  readonly profileOf: (user: number) => Profile;
}

/** Predicts users' ratings of new items from all the ratings there are. An admitted item joins its raters' graphs. */
export class RatingsForecaster implements Forecaster {
  private readonly admitted = new Map<string, Admission>();
  private readonly selections = new Map<string, Selection>();
  private readonly models: ReadonlyMap<number, Unconditioned>;
  private catalogue?: Catalogue;

  constructor(private readonly training: RatingsTraining) {
    this.models = new Map(training.unconditioned.map((model, k) => [training.division.participants[k], model]));
  }

  admit(admission: Admission): void {
    this.refuseKnown(admission);
    // These refuse unknown users and bad numbers now, rather than at the next prediction.
    ratersOf(this.training.data, admission);
    attributesOf([admission], this.training.data.attributes);
    this.admitted.set(admission.id, admission);
    this.catalogue = undefined;
  }

  predict(newcomer: Newcomer, question: Question, monitor: Monitor = unmonitored): Prediction[] {
    this.refuseKnown(newcomer);
    const { data, encoder, ranges } = this.training;
    const description = describe(this.training, ranges, encoder.rowOf(withYear(newcomer)));
    const { point, pattern } = description;
    const raters = ratersOf(data, newcomer);
    const selection = this.selectionFor({ attributes: pattern, known: raters.indices.length });
    const users = this.usersAsked(newcomer, question);

    const { histories, profileOf } = (this.catalogue ??= this.buildCatalogue(monitor));
    const pairs = { users, items: new Int32Array(users.length), pointOf: point && (() => point) };
    const cases = describeCases(pairs, histories.shape.taps, (user, use) => use(profileOf(user)), unmonitored);
    const constants = cases.mean.map((own, row) => {
      const model = this.models.get(users[row]);
      return model ? constantOf(model) : own;
    });
    const evidence = {
      attributes: point !== undefined,
      ratersOf: newcomer.links.length > 0 ? () => raters : undefined,
    };
    const { selector } = selection;
    const all = selector.predictAll(ratingInputs(histories, cases, evidence, constants));
    return Array.from(users, (user, row) => {
      const spread = this.spread(user, point, selection);
      const links = question.links > 0 ? this.likelyLinks(user, point, selector, question.links) : [];
      return {
        ...toPrediction({ id: newcomer.id, selector, all, row, spread, description, links }),
        title: attributeOf(newcomer, 'title') || undefined,
        user: data.users[user],
      };
    });
  }

  private refuseKnown({ id }: Newcomer): void {
    if (idTable({ ids: this.training.data.items }).has(id) || this.admitted.has(id)) {
      throw new SondeError('invalid-input', `"${id}" is among the rated items already. Give the new item another id.`);
    }
  }

  private usersAsked({ links }: Newcomer, question: Question): Int32Array {
    const { data } = this.training;
    const rated = new Set(links.map((link) => userIndex(data, link.id)));
    const asked = question.users
      ? Int32Array.from(new Set(question.users), (id) => userIndex(data, id))
      : range(0, data.users.length);
    return asked.filter((user) => !rated.has(user));
  }

  private buildCatalogue(monitor: Monitor): Catalogue {
    const data = withItems(this.training.data, [...this.admitted.values()]);
    const items = data.items.length;
    const points = this.training.encoder.encodeAll(items, data.attributes);
    const shape = { ...this.training.histories.shape, points, items };
    const histories = new Histories(data.matrix, data.matrix, shape, monitor);
    return { data, histories, profileOf: remembered((user: number) => histories.profile(user)) };
  }

  private selectionFor(evidence: Evidence): Selection {
    const key = keyOf(evidence);
    if (!this.selections.has(key)) this.selections.set(key, this.select(evidence));
    return this.selections.get(key)!;
  }

  private select(evidence: Evidence): Selection {
    const { division, cases, histories, unconditioned } = this.training;
    const enough = Math.max(2, LEAST_SHARE_OF_CASES * cases.users.length);
    let { known } = evidence;
    while (known > 1 && unknownRows(division, cases, known).length < enough) known = Math.floor(known / 2);
    const selector = this.training.select({ ...evidence, known });
    const { method } = selector.choice;
    const fit = evidence.attributes ? selector.fits.get(method) : undefined;
    if (!fit) return { selector, typicalSpread: method === 'unconditioned' ? mean(unconditioned.map(spreadOf)) : 0 };
    const ofBasis = fit.theta.slice(1, 1 + histories.shape.taps);
    const taps = method === 'taste' ? [...ofBasis.fill(0), fit.theta.at(-1)!] : [...ofBasis, 0];
    const typicalSpread = sampledMean(cases.users.length, (row) => {
      const { kernel } = histories.profile(cases.users[row]);
      return kernel!.variance(cases.pointOf!(cases.items[row]), fit.precision, taps);
    });
    return { selector, taps, typicalSpread };
  }

  private spread(user: number, point: Float64Array | undefined, selection: Selection): Findings['spread'] {
    const { selector, taps, typicalSpread: typical } = selection;
    const { method } = selector.choice;
    if (point && taps) {
      const { kernel } = this.catalogue!.profileOf(user);
      return { own: kernel!.variance(point, selector.fits.get(method)!.precision, taps), typical };
    }
    const model = this.models.get(user);
    return { own: model && method === 'unconditioned' ? spreadOf(model) : 0, typical };
  }

  /** To the items that the user rated: by the newcomer's attributes or, without any, by what past arrivals did. */
  private likelyLinks(
    user: number,
    point: Float64Array | undefined,
    selector: ModelSelector,
    count: number,
  ): LikelyLink[] {
    const { data, profileOf } = this.catalogue!;
    const model = this.models.get(user);
    const fit = selector.fits.get(selector.choice.method) ?? [...selector.fits.values()][0];
    const { items, x, kernel } = point ? profileOf(user) : this.training.histories.profile(user);
    const links = point ? kernel!.likeliest(point, fit.precision, count) : model ? likeliestOf(model, count) : [];
    return links.map(({ node, ...link }) => {
      return { id: data.items[items[node]], name: data.titles[items[node]], ...link, known: false, value: x[node] };
    });
  }
}
