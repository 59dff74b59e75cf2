import { getDocument, PDFWorker, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import ParsingWorker from 'pdfjs-dist/legacy/build/pdf.worker.mjs?worker';

let worker: PDFWorker | undefined;

/** A report carries its own fonts and needs no decoder, so pdf.js has nothing to fetch. */
export function openPdf(bytes: Uint8Array): Promise<PDFDocumentProxy> {
  worker ??= PDFWorker.create({ port: new ParsingWorker() });
  return getDocument({ data: new Uint8Array(bytes), worker, isEvalSupported: false, useWasm: false }).promise;
}
