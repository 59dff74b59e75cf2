import { dataCalls } from '../../../core/contract/data';
import { SondeError } from '../../../core/errors';
import { implement } from '../context';

export default implement(dataCalls, {
  async import({ file }) {
    throw new SondeError('invalid-input', `Cannot read ${file}: no reader is registered.`);
  },
});
