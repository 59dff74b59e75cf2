import { ref, shallowRef } from 'vue';
import type { HostCommand, JobStatus, ProjectState } from '../../core/contract';
import { connect } from './connection';

export const projectState = shallowRef<ProjectState>();
export const runningJobs = shallowRef<JobStatus[]>([]);
export const openCalls = shallowRef<string[]>([]);
export const connected = ref(true);
/** The latest thing that the desktop has asked for. */
export const hostCommand = shallowRef<HostCommand>();

export const { service, chunk, cancel, host } = await connect({
  onProject: (state) => (projectState.value = state),
  onJobs: (jobs) => (runningJobs.value = jobs),
  onCalls: (calls) => (openCalls.value = calls),
  onConnection: (up) => (connected.value = up),
  onCommand: (command) => (hostCommand.value = command),
});
