import { historyCommand } from './undo';

export default historyCommand('redo');
