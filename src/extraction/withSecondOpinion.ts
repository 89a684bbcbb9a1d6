import { covers } from "../documents/Span.ts";
import { logitOf, rounded, sigmoid } from "./confidence.ts";
import type { StatedFact } from "./Extraction.ts";
import type { ExtractOptions, Extractor } from "./Extractor.ts";
import { cutOut } from "./markPair.ts";

/** The confidences between which a fact is judged again. */
const UNSURE = { from: 0.2, to: 0.85 };
/** In UTF-16 code units. A classifier has learnt from single sentences. */
const LONGEST_QUOTE = 300;
/** The classifier's share in the logit that results. */
const WEIGHT = 0.25;

/** Has a `pcnn` model judge the unsure facts again. Those of a relation that it does not know pass as they are. */
export function withSecondOpinion(extractor: Extractor, classifier: Extractor): Extractor {
  const version = `${extractor.model.version}+${classifier.model.version.split("+")[0]}`;
  const known = new Set(classifier.model.ontology.relations.map(({ name }) => name));

  async function extract(text: string, options?: ExtractOptions) {
    const extraction = await extractor.extract(text, options);
    const endsOf = ({ subject, object }: StatedFact) =>
      [extraction.mentions[subject]!, extraction.mentions[object]!] as const;
    const isUnsure = ({ confidence, relation }: StatedFact) =>
      confidence >= UNSURE.from && confidence <= UNSURE.to && known.has(relation);
    const unsure = extraction.facts
      .filter(isUnsure)
      .filter(
        (fact) =>
          fact.quote.end - fact.quote.start <= LONGEST_QUOTE &&
          endsOf(fact).every((end) => covers(fact.quote, end)),
      );
    const answers = await classifier.classify(
      unsure.map((fact) => cutOut(text, fact.quote, endsOf(fact))),
      options,
    );
    for (const [index, fact] of unsure.entries()) {
      // A pair's relations share one distribution, so a fact is weighed only against there being none.
      const [stated, none] = [fact.relation, null].map(
        (wanted) =>
          answers[index]!.find(({ relation, reversed }) => relation === wanted && !reversed)!.confidence,
      );
      fact.confidence = rounded(
        sigmoid((1 - WEIGHT) * logitOf(fact.confidence) + WEIGHT * logitOf(stated! / (stated! + none!))),
      );
    }
    return { ...extraction, model: version };
  }
  return { ...extractor, model: { ...extractor.model, version }, extract };
}
