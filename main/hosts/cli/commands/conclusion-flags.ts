import type * as z from 'zod';
import { questionOf } from '../../../../core/contract';
import { conclusionOptions } from '../../../../core/contract/conclusions';
import type { CommandContext } from '../command';

export { conclusionOptions as conclusionFlags };

/** What was not typed stays as the project has it. */
export async function applyConclusionFlags(
  { service, project }: Pick<CommandContext, 'service' | 'project'>,
  flags: z.input<typeof conclusionOptions>,
): Promise<void> {
  if (Object.keys(flags).length === 0) return;
  await service.conclusions.setOptions({ options: { ...questionOf(project().document).label.conclusions, ...flags } });
}
