/** What the window and the hosts share with the service. Each feature's own calls are in the file of its name. */
export { hasCode, SondeError } from '../errors';
export { flagName } from '../formats/report';
export { tableFormats, tableFormatsFor, type OutputKind } from '../formats/writers/formats';
export { goalIds, goals, type GoalId } from '../goals';
export {
  attributeText,
  idTable,
  requireAttribute,
  type Attribute,
  type Coordinates,
  type Network,
} from '../graph/network';
export { WORD } from '../features/text';
export type { UsableColumn } from '../workflows/attributes';
export { ALL_ATTRIBUTES, modelSettings, type ModelSettings } from '../model/settings';
export { describeSentinels, findSentinels } from '../sentinels';
export { parameter, type ParameterText } from '../parameters';
export type { Answer } from '../project/answers';
export type { ChunkRef } from '../project/chunks';
export { questionOf, type ProjectDocument } from '../project/document';
export { fingerprint } from '../project/fingerprint';
export type { Question } from '../project/question';
export { modelFingerprint } from '../project/staleness';
export { projectFilter, type FileFilter, type HostCommand } from './desktop';
export { goalSchema, type Example, type RecentProject } from './project';
export type { JobStatus, ProjectState } from './protocol';
export type { CallOptions, Service } from './service';
export { freeName, isTaken } from '../project/names';
