import { inject, type InjectionKey } from 'vue';

export type Cell = string | number | boolean | null;

/** Saves what is on the screen. The shell provides it, and asks the analyst where. */
export interface Exporter {
  saveFile(fileName: string, content: Blob): Promise<void>;
  tableFormats(ofNodes: boolean): { title: string; extension: string }[];
  saveTable(fileName: string, header: string[], rows: Cell[][]): Promise<void>;
}

export const exporterKey: InjectionKey<Exporter> = Symbol('exporter');

export function useExporter(): Exporter {
  return inject(exporterKey)!;
}

/** "Error against budget" becomes "error-against-budget.csv". */
export function fileNameFor(title: string, extension: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['sonde'];
  return `${words.join('-').slice(0, 80)}.${extension}`;
}
