import { formatCount } from '../../../numbers';
import type { Reading } from '../format';
import { fieldsOf, textOf, type ParsedJson } from '../json-text';
import { Lines, Refusal } from '../../problems';
import { featuresOf, type Feature, type Position } from './features';
import { readLines } from './lines';
import { declareFeatures } from './nodes';
import { readPolygons } from './polygons';

/** The systems of longitude and latitude: GeoJSON's own, and the block of codes that EPSG keeps for them. */
const IN_DEGREES = /CRS:?(84|83|27)$|EPSG\D+4\d{3}$/i;

/** Points are places, lines a network that is joined at their ends, and polygons neighbours by their borders. */
export function readGeoJson(json: ParsedJson, reading: Reading): void {
  const { draft, understood } = reading;
  understood.format = 'GeoJSON';
  const features = featuresOf(draft.file, json);
  const crs = textOf(fieldsOf(fieldsOf(fieldsOf(json.value).crs).properties).name) || undefined;
  const [points, lines, polygons, unplaced] = (['points', 'lines', 'polygons', undefined] as const).map((kind) =>
    features.filter((feature) => kindOf(feature) === kind),
  );
  if (unplaced.length === features.length) throw new Refusal(draft.file, 'No feature of the GeoJSON has a geometry.');
  draft.geographic = (!crs || IN_DEGREES.test(crs)) && areDegrees(features, draft.file);
  draft.geometry = { crs };

  // A file of several kinds is about the commonest. Points go with lines if they are where those end.
  const isNetwork = lines.length >= polygons.length && 3 * lines.length >= Math.max(1, points.length);
  const kind = isNetwork ? 'lines' : polygons.length >= points.length ? 'polygons' : 'points';
  const kept = new Set(isNetwork ? [kind, 'points'] : [kind, undefined]);
  const skipped = Lines.of(features.filter((feature) => !kept.has(kindOf(feature))).map(({ line }) => line));
  draft.notices.warn(`Read the ${kind}, and skipped ${formatCount(skipped.lineCount, 'other feature')}.`, skipped);
  if (isNetwork) return readLines(lines, points, reading);

  const places = features.filter((feature) => kept.has(kindOf(feature)));
  const nodes = declareFeatures(places, reading);
  if (kind === 'polygons') draft.geometry = { crs, areas: readPolygons(places, nodes, reading) };
  else places.forEach(({ points }, at) => points.length > 0 && draft.setPosition(nodes[at], ...centreOf(points)));
  const { neighbourColumns, neighbourScale = 'standard' } = reading.options;
  if (draft.edgeCount > 0) return;
  draft.nearness = neighbourColumns
    ? { measure: neighbourScale, columns: neighbourColumns }
    : { measure: draft.geographic ? 'globe' : 'raw', columns: [] };
  understood.distanceColumns = draft.nearness.columns;
}

function kindOf(feature: Feature): 'points' | 'lines' | 'polygons' | undefined {
  return (['polygons', 'lines', 'points'] as const).find((kind) => feature[kind].length > 0);
}

/** Many files are projected and do not say so. One with a few latitudes past 90° has them first, or has a fault. */
function areDegrees(features: readonly Feature[], file: string): boolean {
  const samples = features.flatMap(({ points, lines, polygons, line }) => {
    const position = points[0] ?? lines[0]?.[0] ?? polygons[0]?.[0][0];
    return position ? [{ position, line }] : [];
  });
  const beyond = samples.filter(({ position: [x, y] }) => Math.abs(x) > 360 || Math.abs(y) > 90);
  const swapped = samples.every(({ position: [x, y] }) => Math.abs(x) <= 90 && Math.abs(y) <= 180);
  if (beyond.length === 0 || (!swapped && beyond.length > samples.length / 10)) return beyond.length === 0;
  const reason = `The position ${beyond[0].position.join(', ')} is not on the globe. GeoJSON has the longitude first`;
  throw new Refusal(file, `${reason}, and names any other system of coordinates in "crs".`, { line: beyond[0].line });
}

function centreOf(points: readonly Position[]): Position {
  const mean = (axis: number): number => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}
