// The window's only way to the host: the wire types, the bound methods and the pushes.
export type * from "./protocol.gen";
export { asError } from "./error";
export { host } from "./host";
export {
  copyText,
  locateFiles,
  onAway,
  onBackgroundChanged,
  onDeskChanged,
  onDownload,
  onEvent,
  onFilesDropped,
  onLibraryChanged,
  onMCPChanged,
  onProgress,
  onSpeech,
  onSummons,
  onRoutinesChanged,
} from "./runtime";
