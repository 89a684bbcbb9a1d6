import type { Evidence, Span } from "../data.ts";
import { href } from "../route.ts";

/** Cuts a passage at the edges of some marks. Each piece has the marks that cover it. */
export function pieces<Mark extends { start: number; end: number }>(
  passage: Span,
  marks: readonly Mark[],
): (Span & { marks: Mark[] })[] {
  const inside = marks
    .flatMap(({ start, end }) => [start, end])
    .filter((edge) => edge > passage.start && edge < passage.end);
  const edges = [...new Set([passage.start, ...inside, passage.end])].sort((a, b) => a - b);
  return edges.slice(1).map((end, index) => {
    const start = edges[index]!;
    return {
      start,
      end,
      text: passage.text.slice(start - passage.start, end - passage.start),
      marks: marks.filter((mark) => mark.start <= start && end <= mark.end),
    };
  });
}

export function Quote({ corpus, evidence }: { corpus: string; evidence: Evidence }) {
  const { quote, subject, object, document, page, model } = evidence;
  const outside = [subject, object].find(({ start }) => start < quote.start || start >= quote.end);
  return (
    <figure className="quote">
      <blockquote>
        {pieces(quote, [subject, object]).map(({ start, text, marks: [mark] }) =>
          mark ? (
            <mark key={start} className={mark === subject ? "subject" : "object"}>
              {text}
            </mark>
          ) : (
            text
          ),
        )}
      </blockquote>
      <figcaption>
        <a href={href("read", { corpus, id: document.id, start: quote.start, end: quote.end })}>
          {document.title ?? document.id}
          {page && `, page ${page}`}
        </a>
        {outside && ` · refers to ${outside.text}`}
        {model === null && " · confirmed"}
      </figcaption>
    </figure>
  );
}
