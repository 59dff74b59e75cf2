import { reportCalls } from '../../../core/contract/report';
import { implement } from '../context';

export default implement(reportCalls, {});
