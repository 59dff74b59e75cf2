import type { CommandDefinition } from '../command';

export interface CommandEntry {
  summary: string;
  load(): Promise<{ default: CommandDefinition }>;
}

/** In the order of `sonde --help`. A name of two words is a command within a group. */
export const commands: Record<string, CommandEntry> = {
  inspect: { summary: 'Show what Sonde reads from a graph file or a project.', load: () => import('./inspect') },
  new: { summary: 'Make a project from a graph file.', load: () => import('./new') },
  update: {
    summary: "Replace a project's graph with a newer version, keeping the labels.",
    load: () => import('./update'),
  },
  select: { summary: 'Choose which nodes to check.', load: () => import('./select') },
  label: {
    summary: "Add the labels of a file, or of a colleague's project, to a project.",
    load: () => import('./label'),
  },
  round: { summary: 'Ask a question again at the same sites, for a later reading.', load: () => import('./round') },
  audit: {
    summary: 'Draw a random sample, for totals that hold whatever the model is.',
    load: () => import('./audit'),
  },
  infer: { summary: 'Estimate every node, and the totals, from the labels.', load: () => import('./infer') },
  evaluate: { summary: 'Compare methods where the truth is known.', load: () => import('./evaluate') },
  'attach train': { summary: 'Train an attachment model on past arrivals.', load: () => import('./attach-train') },
  'attach predict': { summary: 'Predict for nodes that have not yet joined.', load: () => import('./attach-predict') },
  'attach evaluate': { summary: 'Compare attachment models with baselines.', load: () => import('./attach-evaluate') },
  'attach admit': { summary: "Add arrivals to a project's graph and model.", load: () => import('./attach-admit') },
  'attach synthetic': { summary: 'Run the experiments on synthetic graphs.', load: () => import('./attach-synthetic') },
  report: { summary: 'Write a PDF report.', load: () => import('./report') },
  serve: { summary: 'Open the workbench in a browser on this machine.', load: () => import('./serve') },
  undo: { summary: "Take back a project's last edit.", load: () => import('./undo') },
  redo: { summary: 'Make again the edit that was last undone.', load: () => import('./redo') },
  recover: { summary: 'Copy what can be read of a damaged project to a new one.', load: () => import('./recover') },
};

export const groups: Record<string, string> = {
  attach: 'Model how new nodes join the graph, and predict their values.',
};
