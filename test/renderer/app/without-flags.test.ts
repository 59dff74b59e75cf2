import { expect, test } from 'vitest';
import { describeWaysOut } from '../../../core/formats/report';
import { withoutFlags } from '../../../renderer/app/without-flags';

test('the window gives the ways out without their flags', () => {
  const ways = describeWaysOut([
    { label: 'read it as 1.5', options: { decimal: 'comma' } },
    { label: 'use "km (road)"', options: { weight: 'km (road)', largestComponent: true } },
  ]);
  expect(withoutFlags(`Bad (line 3).${ways}`)).toBe('Bad (line 3). You can read it as 1.5 or use "km (road)".');
});
