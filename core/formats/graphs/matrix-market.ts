import { parseMatrixMarket } from '../matrix-market';
import type { Reading } from './format';

/** Entry (i, j) is an edge from node i to node j. A matrix that is not square joins rows r1, r2… to columns c1, c2… */
export async function read({ file, options, draft, monitor }: Reading): Promise<void> {
  await parseMatrixMarket(file, options.encoding, ({ height, width, symmetry, line }) => {
    const square = height === width;
    draft.checkNodeCount(square ? height : height + width, line);
    for (let row = 1; row <= height; row++) draft.declare(square ? String(row) : `r${row}`, line);
    for (let column = 1; !square && column <= width; column++) draft.declare(`c${column}`, line);
    if (!square) draft.notices.note('The matrix is not square, so its rows and its columns are two kinds of node.');
    return (row, column, text, line) => {
      const edge = draft.addEdge(row, square ? column : height + column, line, symmetry !== 'general');
      if (text !== undefined) draft.edgeColumn('weight').set(edge, text, line);
      if (edge % 16_384 === 0) monitor.checkpoint();
    };
  });
}
