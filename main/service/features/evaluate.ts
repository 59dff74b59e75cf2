import { evaluateCalls } from '../../../core/contract/evaluate';
import { implement } from '../context';

export default implement(evaluateCalls, {});
