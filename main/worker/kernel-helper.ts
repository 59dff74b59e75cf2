import { workerData } from 'node:worker_threads';
import { serveJobs } from '../../core/linalg/engine';
import { instantiateKernels, type KernelSetup } from './kernel-engine';

const setup = workerData as KernelSetup & { thread: number };
serveJobs(instantiateKernels(setup), setup.thread);
