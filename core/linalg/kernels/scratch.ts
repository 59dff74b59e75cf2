import { PANEL_WIDTH } from './constants';
import { at } from './memory';

// One thread's workspace: a few squares, then three arrays that grow with the tallest panel.

const SQUARE = PANEL_WIDTH * PANEL_WIDTH;
const SQUARES = 4;
/** Products read up to three numbers past the end of a row. */
const SLACK = 8;

let base: usize = 0;
let tallNumbers: i32 = 0;

export function scratchBytes(tallest: i32): usize {
  return at(0, SQUARES * SQUARE + 2 * (tallest * PANEL_WIDTH + SLACK) + tallest + SLACK);
}

export function useScratch(address: usize, tallest: i32): void {
  base = address;
  tallNumbers = tallest * PANEL_WIDTH + SLACK;
}

export function square(index: i32): usize {
  return at(base, index * SQUARE);
}

/** Two arrays as large as any panel. */
export function tall(index: i32): usize {
  return at(square(SQUARES), index * tallNumbers);
}

/** One integer for each row of a panel. */
export function rowPositions(): usize {
  return tall(2);
}
