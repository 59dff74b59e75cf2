import { unzipSync } from 'fflate';
import { SondeError } from '../../errors';
import type { Monitor } from '../../monitor';
import { decodeText, type InputFile } from '../bytes';
import { limits } from '../limits';
import { Refusal, tooLarge } from '../problems';
import { scanXml, type Tag, type XmlHandler } from '../xml-scanner';

export interface Relationship {
  readonly id?: string;
  /** The last word of its type, such as "worksheet". */
  readonly type?: string;
  readonly path: string;
}

/** The zip archive of a workbook. Its parts are found whatever the case of their names, as Excel finds them. */
export class Archive {
  readonly file: string;
  private unpacked = 0;

  constructor(
    private readonly input: InputFile,
    private readonly monitor: Monitor,
  ) {
    this.file = input.name;
  }

  get damaged(): Refusal {
    return new Refusal(this.file, 'The workbook is truncated or damaged. Save it again, as .xlsx or CSV.');
  }

  /** An entry is never unpacked beyond the size that the archive's directory states for it. */
  part(path: string): Uint8Array | undefined {
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      if (name.replaceAll('\\', '/').toLowerCase() !== path.toLowerCase()) return false;
      if ((this.unpacked += originalSize) <= limits.workbookBytes) return true;
      throw tooLarge(this.file, `The workbook unpacks to more than ${limits.workbookBytes / 1e6} MB`);
    };
    try {
      return Object.values(unzipSync(this.input.bytes, { filter }))[0];
    } catch (error) {
      throw error instanceof SondeError ? error : this.damaged;
    }
  }

  /** @returns whether the archive has that part */
  async scan(path: string, handler: XmlHandler): Promise<boolean> {
    const bytes = this.part(path);
    if (!bytes) return false;
    try {
      const part = { name: this.file, bytes };
      scanXml(part, (await decodeText(part, {})).text, handler, this.monitor);
    } catch (error) {
      throw error instanceof Refusal && error.code !== 'too-large' ? this.damaged : error;
    }
    return true;
  }

  /** For a part that holds nothing but attributes. */
  scanTags(path: string, open: (name: string, tag: Tag) => void): Promise<boolean> {
    return this.scan(path, { open, close() {}, wantsText: false });
  }

  /** The parts to which a part refers, or the archive itself if the path is empty. */
  async relationships(path: string): Promise<Relationship[]> {
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    const found: Relationship[] = [];
    await this.scanTags(`${folder}_rels/${path.slice(folder.length)}.rels`, (_, tag) => {
      const target = tag.attribute('Target') ?? '';
      const type = tag.attribute('Type')?.split('/').at(-1);
      found.push({ id: tag.attribute('Id'), type, path: target[0] === '/' ? target.slice(1) : folder + target });
    });
    return found;
  }
}
