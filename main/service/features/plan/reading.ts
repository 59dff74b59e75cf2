import type { MatrixOrder, MatrixReply } from '../../../../core/contract/plan';
import { SondeError } from '../../../../core/errors';
import type { NodeMatrix } from '../../../../core/formats/matrix-entries';
import { UnknownOrder } from '../../../../core/formats/matrix-order';
import { readNodeMatrix } from '../../../../core/formats/node-matrix';
import { describeWarnings } from '../../../../core/formats/report';
import type { MeasurementFile } from '../../../../core/project/plan';
import type { CheckedPrior } from '../../../../core/model/custom-prior';
import type { CallContext } from '../../context';

interface Read<Content> {
  name: string;
  content: Content;
  warnings: string[];
  order?: MatrixOrder;
}

type Unordered = Required<MatrixReply>;

interface MatrixFile {
  file: string;
  order?: MatrixOrder;
}

async function read(
  { file: path, order }: MatrixFile,
  square: boolean,
  { files, project }: CallContext,
): Promise<(NodeMatrix & { name: string }) | Unordered> {
  const file = await files.read(path);
  try {
    return { name: file.name, ...(await readNodeMatrix(file, await project.network(), { square, order })) };
  } catch (error) {
    if (error instanceof UnknownOrder) return { warnings: [], orders: error.choices };
    throw error;
  }
}

export async function readPrior(source: MatrixFile, context: CallContext): Promise<Read<CheckedPrior> | Unordered> {
  const file = await read(source, true, context);
  if ('orders' in file) return file;
  const { matrix, notices } = file;
  const content = await context.worker.plan.checkPrior(matrix).catch((error) => {
    throw error instanceof SondeError ? new SondeError(error.code, `${file.name}: ${error.message}`) : error;
  });
  return { name: file.name, content, warnings: describeWarnings(notices) };
}

export async function readMeasurements(
  source: MatrixFile,
  context: CallContext,
): Promise<Read<MeasurementFile> | Unordered> {
  const [file, network] = [await read(source, false, context), await context.project.network()];
  if ('orders' in file) return file;
  const { matrix, rowNames, notices } = file;
  const rows = new Int32Array(matrix.indices.length);
  rowNames.forEach((name, row) => {
    const [from, to] = [matrix.offsets[row], matrix.offsets[row + 1]];
    if (matrix.values.subarray(from, to).every((weight) => weight === 0)) {
      throw new SondeError(
        'invalid-input',
        `${file.name}: the row "${name}" is all zeros, so it measures nothing. Remove it.`,
      );
    }
    rows.fill(row, from, to);
  });
  const nodes = Array.from(matrix.indices, (node) => network.ids[node]);
  return {
    name: file.name,
    order: source.order,
    content: { names: [...rowNames], rows, nodes, weights: matrix.values },
    warnings: describeWarnings(notices),
  };
}
