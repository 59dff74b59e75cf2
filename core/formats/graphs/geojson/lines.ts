import type { Draft } from '../../draft';
import type { Reading } from '../format';
import { Refusal } from '../../problems';
import { quote } from '../../report';
import { findEndpoints } from '../../table/names';
import { propertyNames, propertyOf, type Feature, type Position } from './features';
import { chosenProperty, declareFeatures } from './nodes';

/** Ends are at one place if they agree to this share of the map's width, and to a centimetre or so. */
const SNAPPING = { share: 1e-7, degrees: 1e-7, length: 1e-2 };

/** Lines as a network: their ends are its nodes. A point feature at an end gives that node its id and attributes. */
export function readLines(lines: readonly Feature[], points: readonly Feature[], reading: Reading): void {
  const { draft, understood } = reading;
  const placeOf = snapping(lines, draft.geographic);
  const byPlace = new Map<string, number>();
  function settle(node: number, position: Position, place = placeOf(position)): number {
    if (!byPlace.has(place)) byPlace.set(place, node);
    draft.setPosition(node, ...position);
    return node;
  }
  declareFeatures(points, reading).forEach((node, at) => settle(node, points[at].points[0]));
  const ends = points.length > 0 && !reading.options.sourceColumn ? undefined : endProperties(lines, placeOf, reading);
  understood.numbered = !ends && (understood.numbered || points.length === 0);
  const names = propertyNames(lines).filter((name) => !ends?.includes(name));
  function join(source: number, target: number, feature: Feature): void {
    const edge = draft.addEdge(source, target, feature.line, true);
    for (const name of names) draft.edgeColumn(name).set(edge, propertyOf(feature, name), feature.line);
  }
  draft.checkCells(names.length, lines.length);

  if (ends) {
    for (const feature of lines) {
      const [source, target] = ends.map((name, end) => {
        const id = propertyOf(feature, name);
        if (id === '') throw new Refusal(draft.file, `This line has no ${quote(name)}.`, { line: feature.line });
        return draft.find(id) ?? settle(draft.declare(id, feature.line), endsOf(feature)[end]);
      });
      join(source, target, feature);
    }
  } else {
    const nodeAt = (end: Position, line: number, place = placeOf(end)): number =>
      byPlace.get(place) ?? settle(draft.declare(unusedNumber(draft), line), end, place);
    const pathEnds: number[] = [];
    for (const { lines: paths, line } of lines)
      for (const path of paths) pathEnds.push(nodeAt(path[0], line), nodeAt(path[path.length - 1], line));
    let next = 0;
    for (const feature of lines) {
      reading.monitor.checkpoint();
      for (const path of feature.lines) {
        let from = pathEnds[next++];
        const last = pathEnds[next++];
        // A line is cut where another ends on one of its points, as a side street does.
        for (let at = 1; at < path.length; at++) {
          const to = at === path.length - 1 ? last : (byPlace.get(placeOf(path[at])) ?? from);
          if (to !== from) join(from, to, feature);
          from = to;
        }
      }
    }
  }
  addMeans(draft, names);
}

function endsOf({ lines }: Feature): [Position, Position] {
  return [lines[0][0], lines[lines.length - 1].at(-1)!];
}

function snapping(features: readonly Feature[], geographic: boolean): (position: Position) => string {
  const [x, y] = features[0].lines[0][0];
  const reach = features
    .flatMap(endsOf)
    .reduce((furthest, end) => Math.max(furthest, Math.abs(end[0] - x), Math.abs(end[1] - y)), 0);
  // A power of two, so that no decimal number lies on the edge of a cell.
  const cell =
    2 **
    Math.floor(Math.log2(Math.min(SNAPPING.share * (reach || 1), geographic ? SNAPPING.degrees : SNAPPING.length)));
  return (position) => `${Math.round(position[0] / cell)} ${Math.round(position[1] / cell)}`;
}

function unusedNumber(draft: Draft): string {
  let id = String(draft.ids.length + 1);
  while (draft.find(id) !== undefined) id = `end ${id}`;
  return id;
}

/** The properties that name a line's two ends. Those found by their names must agree with the map: "from" may be a street. */
function endProperties(
  lines: readonly Feature[],
  placeOf: (position: Position) => string,
  { file, options: { sourceColumn, targetColumn } }: Reading,
): string[] | undefined {
  const names = propertyNames(lines);
  if (sourceColumn && targetColumn)
    return [sourceColumn, targetColumn].map((name) => chosenProperty(file.name, names, name));
  if (sourceColumn || targetColumn)
    throw new Refusal(file.name, 'Name both the source and the target property, or neither.');
  const ends = findEndpoints(names)?.map((at) => names[at]);
  if (!ends) return undefined;
  const ids = lines.flatMap((feature) => ends.map((name) => propertyOf(feature, name)));
  const places = lines.flatMap(endsOf).map(placeOf);
  const pairs = new Set(ids.map((id, at) => `${places[at]} ${id}`));
  const agree = pairs.size <= 1.1 * Math.min(new Set(ids).size, new Set(places).size);
  return agree && !ids.includes('') ? ends : undefined;
}

/** Gives each node the mean of every measurement on the lines that meet there. */
function addMeans(draft: Draft, names: readonly string[]): void {
  for (const name of names) {
    const column = draft.edgeColumn(name);
    if (column.firstBad || column.numberCount === 0 || /id$|^index$/i.test(name)) continue;
    const [sums, counts] = [new Float64Array(draft.ids.length), new Int32Array(draft.ids.length)];
    column.finish(draft.file, draft.edgeCount).forEach((value, edge) => {
      if (Number.isNaN(value)) return;
      for (const node of [draft.sources[edge], draft.targets[edge]]) {
        sums[node] += value;
        counts[node]++;
      }
    });
    counts.forEach((count, node) => {
      if (count > 0) draft.setNodeText(`mean ${name}`, node, String(Number((sums[node] / count).toPrecision(12))));
    });
  }
}
