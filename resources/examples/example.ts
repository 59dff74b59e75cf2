import type { Example } from '../../core/contract/project';
import type { Network } from '../../core/graph/network';

export interface ExampleSource extends Omit<Example, 'nodes' | 'edges'> {
  question: string;
  classes?: string[];
  network(): Network;
}
