import { indexAt, overlap, type Span } from "../documents/Span.ts";
import { pickOne, seededRandom } from "../tensor/random.ts";
import type { LabelledDocument } from "./LabelledDocument.ts";

const SWAPPED_SHARE = 0.5;

/**
 * The documents, and then further copies in which some entities have the names of others of their type. From a few
 * examples a model would otherwise learn the names, and not the words between them.
 */
export function withSwappedNames(documents: readonly LabelledDocument[], copies: number): LabelledDocument[] {
  const random = seededRandom(1);
  const names = Map.groupBy(
    documents.flatMap(({ text, entities }) =>
      entities.flatMap(({ type, mentions }) =>
        mentions.map(({ start, end }) => ({ type, name: text.slice(start, end) })),
      ),
    ),
    ({ type }) => type,
  );

  function swapped(document: LabelledDocument): LabelledDocument {
    const { entities, notMentions } = document;
    const all = [...entities.flatMap(({ mentions }) => mentions), ...(notMentions ?? [])];
    const isAlone = (span: Span) => all.every((other) => other === span || !overlap(other, span));
    const swaps = entities
      .filter(({ mentions }) => mentions.length > 0 && mentions.every(isAlone) && random() < SWAPPED_SHARE)
      .flatMap(({ type, mentions }) => {
        const { name } = pickOne(names.get(type)!, random);
        return mentions.map(({ start, end }) => ({ start, end, name }));
      })
      .sort((a, b) => a.start - b.start);
    let [text, from] = ["", 0];
    const growths = swaps.map(({ start, end, name }) => {
      text += document.text.slice(from, start) + name;
      from = end;
      return text.length - end;
    });
    const ends = swaps.map(({ end }) => end);
    const moved = (offset: number) => offset + (growths[indexAt(ends, offset)] ?? 0);
    const move = <T extends Span>(span: T) => ({ ...span, start: moved(span.start), end: moved(span.end) });
    return {
      ...document,
      text: text + document.text.slice(from),
      entities: entities.map((entity) => ({ ...entity, mentions: entity.mentions.map(move) })),
      notMentions: notMentions?.map(move),
    };
  }
  return Array.from({ length: copies }, (_, copy) =>
    copy === 0 ? documents : documents.map(swapped),
  ).flat();
}
