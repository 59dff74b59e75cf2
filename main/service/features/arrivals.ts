import { arrivalsCalls } from '../../../core/contract/arrivals';
import { implement } from '../context';

export default implement(arrivalsCalls, {});
