import electron from 'electron';
import { startDesktop } from './desktop';

void startDesktop(electron, { argv: process.argv, cwd: process.cwd(), platform: process.platform });
