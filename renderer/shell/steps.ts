import { ChartSpline, Crosshair, FileText, House, Table2, Tags, UserRoundPlus } from '@lucide/vue';
import { defineAsyncComponent, type Component } from 'vue';
import type { StepId } from '../app/workbench';

interface Step {
  title: string;
  /** Under the title of the step's panel. */
  purpose: string;
  icon: Component;
  component: Component;
  /** Can be used before a project is open. */
  standalone?: boolean;
}

export const steps: Record<StepId, Step> = {
  start: {
    title: 'Start',
    purpose: 'Open a network',
    icon: House,
    component: defineAsyncComponent(() => import('../features/start/StartStep.vue')),
    standalone: true,
  },
  data: {
    title: 'Data',
    purpose: 'What Sonde read',
    icon: Table2,
    component: defineAsyncComponent(() => import('../features/data/DataStep.vue')),
    standalone: true,
  },
  plan: {
    title: 'Plan',
    purpose: 'Choose what to check',
    icon: Crosshair,
    component: defineAsyncComponent(() => import('../features/plan/PlanStep.vue')),
  },
  label: {
    title: 'Label',
    purpose: 'Answer, and infer the rest',
    icon: Tags,
    component: defineAsyncComponent(() => import('../features/label/LabelStep.vue')),
  },
  evaluate: {
    title: 'Evaluate',
    purpose: 'Test against the truth',
    icon: ChartSpline,
    component: defineAsyncComponent(() => import('../features/evaluate/EvaluateStep.vue')),
  },
  arrivals: {
    title: 'Arrivals',
    purpose: 'Predict for newcomers',
    icon: UserRoundPlus,
    component: defineAsyncComponent(() => import('../features/arrivals/ArrivalsStep.vue')),
    standalone: true,
  },
  report: {
    title: 'Report',
    purpose: 'Write it up as a PDF',
    icon: FileText,
    component: defineAsyncComponent(() => import('../features/report/ReportStep.vue')),
  },
};
