import { SondeError } from '../../../../core/errors';
import { readNodeMatrix } from '../../../../core/formats/node-matrix';
import { describeWarnings } from '../../../../core/formats/report';
import type { MeasurementFile } from '../../../../core/project/plan';
import type { CheckedPrior } from '../../../../core/model/custom-prior';
import type { CallContext } from '../../context';

interface Read<Content> {
  name: string;
  content: Content;
  warnings: string[];
}

export async function readPrior(path: string, { files, project, worker }: CallContext): Promise<Read<CheckedPrior>> {
  const file = await files.read(path);
  const { matrix, notices } = await readNodeMatrix(file, await project.network(), { square: true });
  const content = await worker.plan.checkPrior(matrix).catch((error) => {
    throw error instanceof SondeError ? new SondeError(error.code, `${file.name}: ${error.message}`) : error;
  });
  return { name: file.name, content, warnings: describeWarnings(notices) };
}

export async function readMeasurements(path: string, { files, project }: CallContext): Promise<Read<MeasurementFile>> {
  const [file, network] = [await files.read(path), await project.network()];
  const { matrix, rowNames, notices } = await readNodeMatrix(file, network, { square: false });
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
    content: { names: [...rowNames], rows, nodes, weights: matrix.values },
    warnings: describeWarnings(notices),
  };
}
