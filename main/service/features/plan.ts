import { planCalls } from '../../../core/contract/plan';
import { implement } from '../context';

export default implement(planCalls, {});
