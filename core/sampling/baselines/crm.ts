import * as z from 'zod';
import { unitVector } from '../../linalg/vectors';
import { sequentialSampler } from '../sequential';
import { bandOf, bandwidthFor, bandwidthParameter, fitBand, shiftParameter } from './band';
import { bandVariancePicks } from './band-posterior';
import { pickByComponent, reconstructByComponent } from './by-component';

/** Chamon and Ribeiro (2018): greedy on the Bayesian error of a band-limited signal with white coefficients. */
export const crm = sequentialSampler({
  id: 'crm',
  title: 'Chamon–Ribeiro (CRM)',
  adaptive: false,
  honours: ['costs', 'noise'],
  parameters: z.object({ bandwidth: bandwidthParameter, shift: shiftParameter }),
  dependsOnBudget: true,

  picks: (context, { bandwidth, shift }) =>
    pickByComponent(context, (part) => {
      const band = bandOf(part, shift, bandwidthFor(part.share, bandwidth));
      const identity = band.values.map((_, k) => unitVector(band.values.length, k));
      return bandVariancePicks(part, band, identity, part.checked);
    }),

  reconstruct: (model, samples, { bandwidth, shift }, monitor) =>
    reconstructByComponent(model, samples, monitor, (part, local) => {
      const band = bandOf(part, shift, bandwidthFor(local.nodes.length, bandwidth));
      const penalties = band.values.map(() => model.noiseVariance);
      return fitBand(band, local, penalties);
    }),
});
