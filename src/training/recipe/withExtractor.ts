import type { Extractor } from "../../extraction/Extractor.ts";
import { openExtractor } from "../../extraction/openExtractor.ts";
import type { Device } from "../../tensor/session.ts";

export async function withExtractor<T>(
  model: string,
  { device }: { device?: Device },
  work: (extractor: Extractor) => Promise<T>,
): Promise<T> {
  const extractor = await openExtractor({ model, device });
  return work(extractor).finally(extractor.close);
}
