import { defaultHome } from '../../service/recent';
import { hostService } from './service-host';

hostService(process.parentPort, defaultHome());
