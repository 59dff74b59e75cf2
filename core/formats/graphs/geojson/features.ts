import { fieldsOf, textOf, type Fields, type ParsedJson } from '../json-text';
import { Refusal } from '../../problems';
import { quote } from '../../report';

export type Position = [x: number, y: number];

/** A feature with its geometry taken apart, whether that is single, multiple or a collection. */
export interface Feature {
  readonly line: number;
  readonly id: string;
  readonly properties: Fields;
  readonly points: Position[];
  readonly lines: Position[][];
  /** Each an outer ring and then its holes, all closed. */
  readonly polygons: Position[][][];
}

export function featuresOf(file: string, { value, itemLines }: ParsedJson): Feature[] {
  const root = fieldsOf(value);
  if (root.type === 'Topology') throw new Refusal(file, 'This is TopoJSON. Convert it to GeoJSON, as mapshaper does.');
  const items = root.type === 'Feature' ? [root] : root.features;
  if (!Array.isArray(items) || items.length === 0) throw new Refusal(file, 'The GeoJSON has no features.');
  const byId = new Map<string, Feature>();
  return items.flatMap((item, at) => {
    const { id, properties, geometry } = fieldsOf(item);
    const line = itemLines.get('features')?.[at] ?? 0;
    const feature = { line, id: textOf(id), properties: fieldsOf(properties), points: [], lines: [], polygons: [] };
    // The islands of one district may be features of their own, with its id and its properties.
    const first = byId.get(feature.id);
    const isPart =
      first !== undefined &&
      first.points.length + first.lines.length === 0 &&
      textOf(first.properties) === textOf(feature.properties);
    addGeometry(
      isPart ? first : feature,
      geometry,
      (fault) => new Refusal(file, `Feature ${at + 1} has ${fault}.`, { line }),
    );
    if (!first && feature.id !== '') byId.set(feature.id, feature);
    return isPart ? [] : [feature];
  });
}

function addGeometry(feature: Feature, geometry: unknown, refuse: (fault: string) => Refusal): void {
  if (geometry === null || geometry === undefined) return;
  const { type, coordinates, geometries } = fieldsOf(geometry);
  function listOf(value: unknown): unknown[] {
    if (Array.isArray(value)) return value;
    throw refuse(`${quote(textOf(value))} where its ${textOf(type)} needs a list`);
  }
  function positionOf(value: unknown): Position {
    // Some programs write numbers in quotes.
    const [x, y] = listOf(value).map((number) => (typeof number === 'string' ? Number(number.trim() || NaN) : number));
    if (typeof x === 'number' && typeof y === 'number' && Math.abs(x) + Math.abs(y) < 1e100) return [x, y];
    throw refuse(`the position ${quote(textOf(value))}, which is not two numbers`);
  }
  function ringOf(value: unknown): Position[] {
    const ring = listOf(value).map(positionOf);
    const isClosed = ring.length === 0 || ring[0].every((part, axis) => part === ring.at(-1)![axis]);
    return isClosed ? ring : [...ring, ring[0]];
  }

  if (type === 'GeometryCollection') return listOf(geometries).forEach((part) => addGeometry(feature, part, refuse));
  const [, multiple, kind] = /^(Multi)?(Point|LineString|Polygon)$/.exec(textOf(type)) ?? [];
  if (!kind) throw refuse(`the geometry ${quote(textOf(type))}, which is none of GeoJSON's`);
  for (const part of multiple ? listOf(coordinates) : [coordinates]) {
    // An empty geometry is written as an empty list, or as a point at null.
    if (listOf(part).every((value) => value === null || value === 'NaN')) continue;
    if (kind === 'Point') feature.points.push(positionOf(part));
    else if (kind === 'LineString') feature.lines.push(listOf(part).map(positionOf));
    else {
      // Simplifying a map can shrink a ring to a point, or to nothing.
      const rings = listOf(part)
        .map(ringOf)
        .filter((ring) => ring.length > 0);
      if (rings.length > 0) feature.polygons.push(rings);
    }
  }
}

/** The names of the features' properties, in order of first appearance. */
export function propertyNames(features: readonly Feature[]): string[] {
  const names = new Set<string>();
  for (const { properties } of features) for (const name in properties) names.add(name);
  return [...names];
}

export function propertyOf({ properties }: Feature, name: string): string {
  return Object.hasOwn(properties, name) ? textOf(properties[name]) : '';
}
