import { computed, shallowRef } from 'vue';
import type { HostCommand, JobStatus, ProjectState } from '../../core/contract';
import { connect } from './connection';
import type { LinkState } from './connection/link';

export const projectState = shallowRef<ProjectState>();
export const runningJobs = shallowRef<JobStatus[]>([]);
export const openCalls = shallowRef<string[]>([]);
export const link = shallowRef<LinkState>({ kind: 'up' });
export const connected = computed(() => link.value.kind === 'up');
/** The project that this window had, when another window last opened or closed one. */
export const displaced = shallowRef<{ project?: ProjectState }>();
/** The latest thing that the desktop has asked for. */
export const hostCommand = shallowRef<HostCommand>();

export const { service, chunk, follow, cancel, host } = await connect({
  onProject(state, elsewhere) {
    const project = projectState.value;
    projectState.value = state;
    if (elsewhere) displaced.value = { project };
  },
  onJobs: (jobs) => (runningJobs.value = jobs),
  onCalls: (calls) => (openCalls.value = calls),
  onConnection: (state) => (link.value = state),
  onCommand: (command) => (hostCommand.value = command),
});
