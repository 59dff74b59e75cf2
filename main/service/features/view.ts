import { viewCalls } from '../../../core/contract/view';
import { implement } from '../context';

export default implement(viewCalls, {});
