import { labelCalls } from '../../../core/contract/label';
import { implement } from '../context';

export default implement(labelCalls, {});
