import { formula, heading, paragraph, prose, type Block, type Optional } from '../blocks';
import { isPursued, type Material } from '../material';
import { isDefaultMethod, methodTitle } from '../picks';
import { defineSection } from '../section';
import { columnsText, quoted } from '../wording';
import { goals } from '../../goals';
import { followsPaper } from '../../model/settings';
import { modelSettingsOf } from '../../workflows/attributes';

const REFERENCES = [
  'Chen and Wei, “On the Supermodularity of Active Graph-based Semi-Supervised Learning with Stieltjes Matrix Regularization”.',
  'Das and Isufi, “Learning Expanding Graphs for Signal Interpolation”, poster.',
];

export const method = defineSection({
  id: 'method',
  title: 'Method',
  description: 'The model and its formulas, with the papers that they come from.',
  write(material) {
    const attaches = material.document.arrivals.models.length > 0;
    const checks = isPursued(material.question) || !attaches;
    return {
      blocks: [
        paragraph(
          'The figures were computed by Sonde, a program that chooses which nodes of a network to check and infers the rest.',
          'Its model of the links is that of Chen and Wei [1], and its predictions for new arrivals build on Das and Isufi [2].',
        ),
        ...(checks
          ? [
              ...model(material),
              ...views(material),
              ...choosing(material),
              ...estimating(material),
              ...addingUp(material),
            ]
          : []),
        ...(attaches ? attachment() : []),
        heading('References'),
        { kind: 'references', items: REFERENCES },
      ],
    };
  },
});

function model({ question: { settings, priorMatrix } }: Material): Optional<Block>[] {
  const base =
    settings.prior === 'laplacian'
      ? prose`$B = D - A$ is the Laplacian of the link weights $A$, whose sums are $D$; $macron(w)$ is the median weight`
      : prose`$B = D^(-1\/2) (D - A) D^(-1\/2)$ is the normalized Laplacian of the link weights $A$, whose sums are $D$; $macron(w) = 1$`;
  return [
    heading('The model'),
    paragraph(
      prose`Linked nodes are expected to resemble each other. Formally, the unknown values $x$ have a Gaussian prior with precision`,
      priorMatrix && prose`$Omega_0$, which here is a matrix of the analyst’s own.`,
    ),
    !priorMatrix && formula`Omega_0 = "strength" dot (B + "anchor" dot macron(w) op("diag")(1 \/ n_i)) + tau I`,
    paragraph(
      !priorMatrix && prose`where ${base}; and $n_i$ is the size of the connected part that holds node $i$.`,
      prose`A check measures one row of $C x$, which is usually one node, with noise of variance $sigma^2$.
        After the checks $S$, with answers $y_S$, the covariance of the values and their estimate are`,
    ),
    formula`Sigma(S) = (Omega_0 + (C_S^top C_S) / sigma^2)^(-1) wide hat(x) = (Sigma(S) thin C_S^top y_S) / sigma^2`,
  ];
}

function views({ question, network }: Material): Optional<Block>[] {
  const settings = modelSettingsOf(question, network);
  if (followsPaper(settings, Boolean(question.priorMatrix))) return [];
  const columns = settings.attributes ? columnsText(settings.attributes, 40) : 'no columns of a node table';
  return [
    paragraph(
      prose`That prior is one term of the model. Each other way in which two nodes can be alike, such as their place, their position in the graph, their numbers, categories and texts, and those of their neighbours, adds a covariance $K_j$:`,
    ),
    formula`K = w_1 Omega_0^(-1) + sum_(j > 1) w_j K_j + w_0 I`,
    paragraph(
      prose`The weights $w$ are those that make the answers likeliest, under a prior that a few answers move only a little. $K$ then takes the place of $Omega_0^(-1)$ above.`,
      !goals[question.goal].numeric &&
        'For classes, links to hubs count for less unless the prior is set by hand, and the common level of each connected part is taken out.',
      `This question uses ${columns}.`,
    ),
  ];
}

function choosing({ planning, question, network }: Material): Optional<Block>[] {
  const plan = planning?.plan;
  const { numeric, search } = goals[plan?.goal ?? question.goal];
  const otherMethod = plan && !isDefaultMethod(plan) && !(plan.method === 'variance' && numeric) && methodTitle(plan);
  const isPaper = plan
    ? plan.method !== 'values'
    : question.plan.options.method === 'variance' ||
      followsPaper(modelSettingsOf(question, network), Boolean(question.priorMatrix));
  return [
    heading('Choosing the checks'),
    ...(numeric ? byVariance(isPaper, plan?.lowerBound !== undefined) : byCover(search)),
    otherMethod && paragraph(`This plan was made by the method ${quoted(otherMethod)}, in place of that rule.`),
  ];
}

function byVariance(isPaper: boolean, isBounded: boolean): Block[] {
  const rule = [
    paragraph(
      prose`The total squared error to expect is $f(S) = tr W Sigma(S)$, where the diagonal $W$ holds the importance of
        each node, 1 unless set. The expected error of a typical node is $sqrt(f(S) \/ tr W)$. The rule of [1] takes, at each
        step, the check $v$ that lowers $f$ most:`,
    ),
    formula`f(S) - f(S union {v}) = (C_v Sigma W Sigma C_v^top) / (sigma^2 + C_v Sigma C_v^top)`,
  ];
  if (!isPaper)
    return [
      ...rule,
      paragraph(
        prose`Sonde’s default departs from that rule. It divides the fall by its denominator once more, to the power $5\/8$, which favours typical nodes over unusual ones, since those mislead where the model is wrong. On a log scale it also weighs each node by its estimate, and before any answer it gives hubs more weight. The bound of [1] on the distance from the best plan does not hold for it, and none is claimed.`,
      ),
    ];
  if (!isBounded) return rule;
  return [
    ...rule,
    paragraph(
      prose`When checks measure single nodes and $Omega_0$ is a Stieltjes matrix (no entry off its diagonal is
        positive), $f$ is supermodular [1]: a check gains no more for coming later. With $f^*$ the best that $s$ checks
        can do and $S_1$ the best single one,`,
    ),
    formula`(f(S) - f^*) / (f(S_1) - f^*) <= (1 - 1/s)^(s - 1) --> 1/e`,
    paragraph(
      prose`The same property gives the tighter bound that this report quotes, where it applies: at any stage of the
        plan, $f^*$ is at least the error at that stage less the $s$ largest gains then on offer.`,
    ),
  ];
}

function byCover(isSearch: boolean): Block[] {
  return [
    paragraph(
      prose`With $r_(i v)$ the likeness of nodes $i$ and $v$ under the model, each step takes the node that adds most to`,
    ),
    formula`"cover"(S) = sum_i u_i max_(v in S) r_(i v)`,
    paragraph(
      !isSearch
        ? prose`At first every node counts alike. Once there are enough answers, $u_i$ is the doubt about node $i$, so the checks go where the classes meet. While the model does no better than guessing, the checks are an even sample instead.`
        : prose`Every node counts alike, and likeness follows the links alone. Once a positive is found, the search takes the node that is likeliest to be one too. While its first finds lead to no more, every other check goes on covering.`,
    ),
  ];
}

function estimating({ estimates, question, conclusions }: Material): Block[] {
  if (!estimates) return [];
  const rules = {
    values: prose`The estimate is $hat(x)$ about an overall level that is itself estimated from the answers. What was not set is fitted to the answers, and the intervals follow from the posterior variance. Values that are never negative are taken as logarithms if that fits better; the estimate is then their median.`,
    paper: prose`As in [1], the answers are coded as $plus.minus 1$, one class against the rest, and the estimate
      follows the sign of $hat(x)$.`,
    search: prose`Each node gets a score: $hat(x)$ for answers coded as 1 if positive and 0 if not. A logistic curve,
      fitted to answers that were left out, turns the score into a chance.`,
    default: prose`Each class gets a score at every node: $hat(x)$ for answers coded as 1 in that class and 0 elsewhere,
      refined by the guesses for similar nodes. The probabilities are calibrated on
      answers that were left out.`,
  };
  const { estimator } = question.label.options;
  const rule = conclusions?.search && estimator === 'default' ? 'search' : estimator;
  return [
    heading('Estimating the rest'),
    paragraph(
      rules[estimates.kind === 'values' ? 'values' : rule],
      estimates.withoutEvidence > 0 &&
        'A node whose part of the graph holds no answer has no evidence, and gets no estimate.',
    ),
  ];
}

function addingUp({ conclusions }: Material): Block[] {
  if (!conclusions?.totals.length || conclusions.unanswered === 0) return [];
  if (conclusions.totals[0].basis === 'model') {
    return [
      heading('The totals'),
      paragraph(
        'A total is the sum of the answers and of what the model expects of the other nodes. Its interval allows for an error that those nodes have in common, but not for a model that is wrong.',
      ),
    ];
  }
  return [
    heading('The totals'),
    paragraph(
      'An audit draws from the nodes without an answer, at random and without replacement.',
      conclusions.measure &&
        'Where the model had an opinion, less certain nodes were likelier to be drawn, and count for less in return.',
      'A total is a regression estimate: what the model expected before the draw, corrected by its errors on the sample.',
      'The interval comes from the spread of those errors, with an allowance for an extreme node that the sample has missed. A poor model only makes it wider.',
      conclusions.measure &&
        'No interval for a sum can allow for a few huge values that neither the model nor the sample has seen.',
    ),
  ];
}

function attachment(): Block[] {
  return [
    heading('Predicting for new arrivals'),
    paragraph(
      prose`Following [2], a newcomer receives a link from node $i$ with probability $p_i$ and weight $w_i$. A graph
        filter with taps $h$ passes the known values $x$, less their centre $c$, along the links $A$. That gives a
        prediction $hat(y)$, and a variance $V$ due to the links being random:`,
    ),
    formula`z = sum_(l = 1)^L h_l A^(l - 1) (x - c) wide hat(y) = c + sum_i w_i p_i z_i wide V = sum_i z_i^2 w_i^2 p_i (1 - p_i)`,
    paragraph(
      prose`With $m$ and $v$ the mean and variance of past arrivals’ values, and $macron(b)_i$ how often node $i$ linked
        to them, $p$ and $w$ minimise the cost`,
    ),
    formula`(hat(y) - m)^2 + v + V + mu_p sum_i (p_i - macron(b)_i)^2 + mu_w sum_i g_i (w_i - r_i)^2`,
    paragraph(
      prose`The published cost has $g_i = 1$, and $r_i$ is the mean weight over all arrivals; the masked cost counts
        only the links that were seen. This model alone predicts one constant. Where a newcomer’s attributes, links or
        first ratings are known, a ridge regression on past arrivals conditions the prediction on them. The default
        predictor is the one with the least error in validation, and the margin of a prediction is a quantile of those
        errors.`,
    ),
  ];
}
