import { extent } from 'd3-array';
import { computed, type ComputedRef } from 'vue';
import { categoryColour, rampColour } from '../../../../core/charts/theme';
import type { AnswerLabel } from '../../../../core/contract/label';
import { useProject } from '../../../app/project';
import { theme } from '../../../ui';
import { useSubjectStore } from './store';

const SHADES = 24;

export interface SiteColours {
  ofLabel(label: AnswerLabel): string;
  /** By its estimate. */
  ofSite(node: number): string;
  estimated: boolean;
  /** The least and greatest reading. */
  range?: [number, number];
}

/** Answers and estimates share one scale, which the readings span. */
export function useSiteColours(): ComputedRef<SiteColours> {
  const project = useProject();
  const subject = useSubjectStore();
  return computed(() => {
    const { answers, classes } = project.question!;
    const [low, high] = extent(answers, ({ label }) => (typeof label === 'number' ? label : undefined));
    const range: SiteColours['range'] = low !== undefined && high > low ? [low, high] : undefined;
    const shades = Array.from({ length: SHADES + 1 }, (_, at) => rampColour(theme.value.sequential, at / SHADES));

    function ofLabel(label: AnswerLabel): string {
      if (typeof label === 'string') return categoryColour(theme.value, classes.indexOf(label));
      const position = range ? (label - range[0]) / (range[1] - range[0]) : 0.5;
      return shades[Math.round(SHADES * Math.min(1, Math.max(0, position)))];
    }
    function ofSite(node: number): string {
      const estimate = subject.estimateAt(node);
      return estimate === undefined ? theme.value.neutral : ofLabel(estimate);
    }
    return { ofLabel, ofSite, range, estimated: subject.estimates !== undefined };
  });
}
