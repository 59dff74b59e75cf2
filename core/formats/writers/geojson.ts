import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { signedArea, type Areas } from '../../graph/geometry';
import { objectWriter } from './json';
import { rowsWithNodes, type OutputTable } from './table';

/** A feature for each row: its node's area or else its point, in the coordinates that were read. */
export function writeGeoJson(table: OutputTable): Uint8Array {
  const { ids, coordinates, geometry } = table.network!;
  const { x, y, geographic } = coordinates!;
  const rings = new Map<string, number[]>();
  geometry?.areas?.owners.forEach((id, ring) => rings.get(id)?.push(ring) ?? rings.set(id, [ring]));
  function geometryOf(node: number | undefined): object | null {
    if (node === undefined || Number.isNaN(x[node])) return null;
    const own = rings.get(ids[node]);
    if (own) return polygonsOf(geometry!.areas!, own);
    return { type: 'Point', coordinates: [geographic && x[node] > 180 ? x[node] - 360 : x[node], y[node]] };
  }

  const propertiesOf = objectWriter(table.header);
  const features = Array.from(
    rowsWithNodes(table),
    ([row, node]) =>
      `{"type":"Feature","properties":${propertiesOf(row)},"geometry":${JSON.stringify(geometryOf(node))}}`,
  );
  const crs = geometry?.crs ? `"crs":${JSON.stringify({ type: 'name', properties: { name: geometry.crs } })},` : '';
  return utf8fromStringLoose(`{"type":"FeatureCollection",${crs}"features":[\n${features.join(',\n')}\n]}\n`);
}

function polygonsOf({ starts, points }: Areas, rings: readonly number[]): object {
  const polygons: number[][][][] = [];
  for (const ring of rings) {
    const flat = points.subarray(starts[ring], starts[ring + 1]);
    if (polygons.length === 0 || signedArea(flat) >= 0) polygons.push([]);
    polygons[polygons.length - 1].push(
      Array.from({ length: flat.length / 2 }, (_, at) => [flat[2 * at], flat[2 * at + 1]]),
    );
  }
  return polygons.length === 1
    ? { type: 'Polygon', coordinates: polygons[0] }
    : { type: 'MultiPolygon', coordinates: polygons };
}
