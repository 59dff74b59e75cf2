import { createForecaster, train, type Training } from '../../../core/attachment/model';
import type { Admission, SavedModel } from '../../../core/contract/arrivals';
import { fingerprint } from '../../../core/project/fingerprint';
import type { JobContext } from '../context';
import { Memo } from '../memo';

export type ModelInput = Pick<SavedModel, 'source' | 'settings' | 'data' | 'admitted'>;
type AnyForecaster = ReturnType<typeof createForecaster>;

interface Warm {
  readonly training: Training;
  forecaster: AnyForecaster;
  /** The admissions that the forecaster has had. */
  admitted: Admission[];
}

/** Not the context's memo, which is emptied when the network changes, as it does with every admission. */
const memo = new Memo();

export interface WarmForecaster {
  readonly forecaster: AnyForecaster;
  admit(admission: Admission): void;
}

/** The model at work. Only admissions that it has not had are replayed, unless one was undone. */
export function warmForecaster({ data, settings, admitted }: ModelInput, context: JobContext): WarmForecaster {
  const warm = memo.get('model', fingerprint(data, settings), (): Warm => {
    const training = train(context.chunk(data), settings, context.monitor);
    return { training, forecaster: createForecaster(training), admitted: [] };
  });
  if (fingerprint(warm.admitted) !== fingerprint(admitted.slice(0, warm.admitted.length))) {
    warm.forecaster = createForecaster(warm.training);
    warm.admitted = [];
  }
  function admit(admission: Admission): void {
    context.monitor.checkpoint();
    warm.forecaster.admit(admission);
    warm.admitted.push(admission);
  }
  admitted.slice(warm.admitted.length).forEach(admit);
  return { forecaster: warm.forecaster, admit };
}
