import { classMass } from './class-mass';
import type { Classifier } from './classifier';
import { harmonic } from './harmonic';
import { localGlobal } from './local-global';
import { poisson } from './poisson';

/** The published classifiers that Sonde's own can be compared with. */
export const classifiers: readonly Classifier[] = [harmonic, classMass, localGlobal, poisson];
