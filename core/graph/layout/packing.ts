import { boundsOf, transform, type Points } from './points';

const ASPECT = 1.6;
/** Between components, where one node has about a unit square to itself. */
const GAP = 1.2;

/** Moves the components into columns, tallest first, so that together they fill a landscape picture. */
export function packComponents(components: readonly Points[]): void {
  const boxes = components.map((points) => ({ points, ...boundsOf(points) }));
  boxes.sort((one, other) => other.height - one.height || other.points.x.length - one.points.x.length);
  const area = boxes.reduce((total, { width, height }) => total + (width + GAP) * (height + GAP), 0);
  const columnHeight = Math.max(boxes[0].height, Math.sqrt(area / ASPECT));
  let [left, top, columnWidth] = [0, 0, 0];
  // Within a column, boxes much narrower than it stand side by side in rows.
  let [rowLeft, rowHeight] = [0, 0];
  for (const box of boxes) {
    if (rowLeft > 0 && rowLeft + box.width > columnWidth) [top, rowLeft, rowHeight] = [top + rowHeight + GAP, 0, 0];
    if (top > 0 && top + box.height > columnHeight) [left, top, columnWidth] = [left + columnWidth + GAP, 0, 0];
    transform(box.points, 1, left + rowLeft - box.left, top - box.top);
    columnWidth = Math.max(columnWidth, box.width);
    rowHeight = Math.max(rowHeight, box.height);
    rowLeft += box.width + GAP;
  }
}
