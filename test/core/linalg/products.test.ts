import fc from 'fast-check';
import { inverse, Matrix, SingularValueDecomposition } from 'ml-matrix';
import { expect, test } from 'vitest';
import { fromRows, rowsOf } from '../../../core/linalg/dense';
import { inverseOf, whitening } from '../../../core/linalg/dense-cholesky';
import { sparseComponents } from '../../../core/linalg/principal-components';
import { sparseTimes, times, transposedTimes } from '../../../core/linalg/products';
import { recur } from '../../../core/linalg/recurrence';
import { fromTriplets } from '../../../core/linalg/sparse';
import { unmonitored } from '../../../core/monitor';
import { createRandom } from '../../../core/random';
import { engine } from '../../support/engine';

const random = createRandom(1);
const draw = (rows, columns) => Matrix.rand(rows, columns, { random }).sub(0.5);
const dense = (matrix) => fromRows(matrix.to2DArray());
const distance = (found, expected) => new Matrix(rowsOf(found)).sub(expected).abs().max();

function sparse(matrix) {
  const cells = matrix.to2DArray().flatMap((row, i) => row.flatMap((value, j) => (value ? [[i, j, value]] : [])));
  const [rows, columns, values] = [0, 1, 2].map((part) => cells.map((cell) => cell[part]));
  return fromTriplets(matrix.rows, matrix.columns, { rows, columns, values });
}

test('products of any shape agree with plain ones', () => {
  const side = (max) => fc.integer({ min: 1, max });
  fc.assert(
    fc.property(side(700), side(150), side(150), (rows, depth, width) => {
      const [a, b, c] = [draw(rows, depth), draw(depth, width), draw(rows, width)];
      expect(distance(times(engine, dense(a), dense(b)), a.mmul(b))).toBeLessThan(1e-12);
      expect(distance(transposedTimes(engine, dense(a), dense(c)), a.transpose().mmul(c))).toBeLessThan(1e-12);
      a.apply((i, j) => random() < 0.9 && a.set(i, j, 0));
      expect(distance(sparseTimes(engine, sparse(a), dense(b)), a.mmul(b))).toBeLessThan(1e-12);
    }),
    { numRuns: 15 },
  );
});

test.each([23, 101])('a positive definite matrix of %i rows is inverted, and any other is turned down', (size) => {
  const root = draw(size, 2 * size);
  const matrix = root.mmul(root.transpose());
  const found = whitening(engine, dense(matrix));
  expect(distance(inverseOf(engine, found), inverse(matrix))).toBeLessThan(1e-10);
  const logs = new SingularValueDecomposition(matrix).diagonal.map(Math.log);
  expect(found.logDeterminant).toBeCloseTo(new Matrix([logs]).sum(), 9);
  expect(whitening(engine, dense(matrix.set(size - 5, size - 5, -1)))).toBeUndefined();
});

test('the components of a matrix of low rank keep all its inner products', () => {
  const matrix = draw(90, 5).mmul(draw(5, 70));
  const scores = new Matrix(rowsOf(sparseComponents(engine, sparse(matrix), 70, 8)));
  const centred = matrix.clone().center('column');
  expect(scores.columns).toBe(5);
  expect(distance(dense(scores.mmul(scores.transpose())), centred.mmul(centred.transpose()))).toBeLessThan(1e-8);
});

test('with a mixing, the components lie along the leading directions of the mixed matrix', () => {
  const [matrix, mixing] = [draw(90, 5).mmul(draw(5, 70)), draw(90, 90)];
  const mix = (rows, transposed) => dense((transposed ? mixing.transpose() : mixing).mmul(new Matrix(rowsOf(rows))));
  const scores = new Matrix(rowsOf(sparseComponents(engine, sparse(matrix), 70, 4, mix)));
  const centred = matrix.clone().center('column');
  const { rightSingularVectors } = new SingularValueDecomposition(mixing.mmul(centred).center('column'));
  const expected = centred.mmul(rightSingularVectors.subMatrix(0, 69, 0, 3));
  expect(distance(dense(scores.mmul(scores.transpose())), expected.mmul(expected.transpose()))).toBeLessThan(1e-8);
});

test.each(['start', 'before'])('a recurrence from its %s agrees with plain products', (from) => {
  const side = (max) => fc.integer({ min: 1, max });
  fc.assert(
    fc.property(side(300), side(40), side(5), (rows, width, steps) => {
      const links = draw(rows, rows).apply(function (i, j) {
        if (random() < 0.9) this.set(i, j, 0);
      });
      const diagonal = Float64Array.from({ length: rows }, random);
      const whole = Matrix.diag([...diagonal]).add(links);
      const terms = [draw(rows, width)];
      for (let step = 0; step < steps; step++) {
        const z = terms[from === 'start' ? 0 : Math.max(0, step - 1)];
        terms.push(whole.mmul(terms[step]).sub(Matrix.mul(z, 0.3)));
      }
      const recurrence = { matrix: { ...sparse(links), diagonal }, steps, from, share: -0.3 };
      expect(distance(recur(engine, dense(terms[0]), recurrence, unmonitored), terms[steps])).toBeLessThan(1e-11);
    }),
    { numRuns: 10 },
  );
});
