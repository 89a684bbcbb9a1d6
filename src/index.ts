export type { DocumentInput } from "./documents/DocumentInput.ts";
export { type ReadOptions, readDocuments } from "./documents/readDocuments.ts";
export type { Span } from "./documents/Span.ts";
export {
  type Classification,
  classifyRelation,
  type RelationQuestion,
} from "./extraction/classifyRelation.ts";
export type { Extraction, Mention, StatedFact } from "./extraction/Extraction.ts";
export type { ExtractOptions, Extractor } from "./extraction/Extractor.ts";
export { type ExtractorOptions, openExtractor } from "./extraction/openExtractor.ts";
export { type PresentedExtraction, presentExtraction } from "./extraction/presentExtraction.ts";
export { SpangraphError } from "./SpangraphError.ts";
export { evaluate } from "./training/evaluate.ts";
export { type Format, readDataSet } from "./training/formats/readDataSet.ts";
export type { LabelledDocument } from "./training/LabelledDocument.ts";
export type { Scores } from "./training/Scores.ts";
export { type TrainingRecord, type TrainOptions, train } from "./training/train.ts";
