import { goals } from '../../goals';
import { followsPaper } from '../../model/settings';
import { formatPercent } from '../../numbers';
import { joinWords } from '../../wording';
import { modelSettingsOf } from '../../workflows/attributes';
import { relianceRows } from '../../workflows/label/reliance';
import { present, sentences, type Text } from '../blocks';
import type { Material } from '../material';
import { columnsText, withCurlyQuotes } from '../wording';

const MOST_COLUMNS = 4;
const MOST_VIEWS = 3;

/** What the model was given and, once there are answers, which of that they bore out. */
export function whatItRestsOn({ question, network, estimates }: Material): Text {
  const settings = modelSettingsOf(question, network);
  const hasPlaces = network.coordinates && !followsPaper(settings, Boolean(question.priorMatrix));
  const given = present([
    !network.construction && 'the links',
    (hasPlaces || (network.construction && !settings.attributes)) &&
      (network.coordinates ? 'the places' : 'the rows that are most alike'),
    settings.attributes && columnsText(settings.attributes, MOST_COLUMNS),
  ]);
  const rows = estimates ? relianceRows(estimates) : [];
  const leading = rows
    .filter(({ explained }) => explained)
    .slice(0, MOST_VIEWS)
    .map(({ title, share }) => `${withCurlyQuotes(title)} (${formatPercent(share)})`);
  return sentences(
    `The model ${estimates ? 'uses the answers, with' : 'uses'} ${joinWords(given)}.`,
    !estimates && `It expects nodes that are close in these to ${goals[question.goal].likeness}.`,
    leading.length > 0 &&
      `What counts most is ${joinWords(leading)}; ${formatPercent(rows.at(-1)!.share)} of the answers’ differences is unexplained.`,
  );
}
