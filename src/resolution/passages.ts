import { covers, indexAt, type Span, shiftSpan } from "../documents/Span.ts";
import { sentenceSpans } from "../documents/sentences.ts";
import { type PassageLabels, passageSpans } from "./Annotation.ts";

/** Joins the spans that overlap, in order. */
export function mergeSpans(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start < last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

/** Makes a function that widens a span to the whole sentences that it touches. */
export function sentenceWidener(text: string): (span: Span) => Span {
  const sentences = sentenceSpans(text);
  const starts = sentences.map(({ start }) => start);
  const at = (offset: number) => sentences[Math.max(0, indexAt(starts, offset))]!;
  return ({ start, end }) => ({
    start: Math.min(start, at(start).start),
    end: Math.max(end, at(end - 1).end),
  });
}

export function passagesAround(text: string, spans: readonly Span[]): PassageLabels["passages"] {
  return mergeSpans(spans.map(sentenceWidener(text))).map(({ start, end }) => ({
    start,
    text: text.slice(start, end),
  }));
}

export function mapSpans(labels: PassageLabels, move: <T extends Span>(span: T) => T): PassageLabels {
  return {
    ...labels,
    passages: passageSpans(labels).map((span, index) => ({
      ...labels.passages[index]!,
      start: move(span).start,
    })),
    notMentions: labels.notMentions.map(move),
    mentions: labels.mentions.map((mention) => ({
      ...move(mention),
      replaces: mention.replaces && move(mention.replaces),
    })),
    facts: labels.facts.map((fact) => ({
      ...fact,
      subject: move(fact.subject),
      object: move(fact.object),
      quote: move(fact.quote),
    })),
  };
}

/**
 * Makes a function that finds labels' passages in a new version of their document, and gives undefined if one has
 * changed. A passage must still be whole sentences: "It is false that" in front of one is a change.
 */
export function labelMover(text: string): (labels: PassageLabels) => PassageLabels | undefined {
  const widen = sentenceWidener(text);
  function find({ start: was, text: wanted }: PassageLabels["passages"][number]): number | undefined {
    let nearest: number | undefined;
    for (let start = text.indexOf(wanted); start >= 0; start = text.indexOf(wanted, start + 1)) {
      const span = { start, end: start + wanted.length };
      if (
        covers(span, widen(span)) &&
        (nearest === undefined || Math.abs(start - was) < Math.abs(nearest - was))
      )
        nearest = start;
      if (nearest !== undefined && start >= was) break;
    }
    return nearest;
  }
  return (labels) => {
    const [before, starts] = [passageSpans(labels), labels.passages.map(find)];
    if (starts.includes(undefined)) return undefined;
    return mapSpans(labels, (span) => {
      const index = before.findIndex((passage) => covers(passage, span));
      return shiftSpan(span, starts[index]! - before[index]!.start);
    });
  };
}
