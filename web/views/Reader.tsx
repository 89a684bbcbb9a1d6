import { useCallback, useState } from "react";
import { annotate } from "../annotate.ts";
import { useAction, useQuery } from "../api.ts";
import { type Corpus, counted, EVIDENCE, type Evidence, type Page, type Span } from "../data.ts";
import { LabellingTools } from "../parts/LabellingTools.tsx";
import { Statement } from "../parts/Labels.tsx";
import { MarkedText, type Mention } from "../parts/MarkedText.tsx";
import { Empty, Failure, Loaded } from "../parts/States.tsx";
import { useRoute } from "../route.ts";

/** A long document is shown a part at a time, of about this many UTF-16 code units. */
const PART = 8000;
const MARKS = `query ($corpus: String!, $id: ID!, $start: Int, $end: Int) { document(corpus: $corpus, id: $id) {
  mentions(start: $start, end: $end, first: 1000) { nodes { text start end type entityId } }
  evidence(start: $start, end: $end, first: 1000) { nodes { ${EVIDENCE} } } } }`;

/** The parts end with a line, or else with a word, where there is one near. */
function partAt(text: string, offset: number): Span {
  const edge = (at: number) => {
    const ahead = text.slice(at, at + PART / 4);
    return at <= 0
      ? 0
      : Math.min(text.length, at + 1 + (ahead.includes("\n") ? ahead.indexOf("\n") : ahead.indexOf(" ")));
  };
  const near = Math.floor(offset / PART) * PART;
  const from = edge(near) > offset ? near - PART : near;
  const [start, end] = [edge(from), edge(from + PART)];
  return { start, end, text: text.slice(start, end) };
}

function Marked({ corpus, id, title, text }: { corpus: Corpus; id: string; title: string; text: string }) {
  const { parameters, update } = useRoute();
  const focus = parameters.end ? { start: Number(parameters.start), end: Number(parameters.end) } : undefined;
  const passage = partAt(text, Math.min(text.length - 1, Number(parameters.start) || 0));
  const [selection, setSelection] = useState<Span>();
  const [chosen, setChosen] = useState<Mention[]>([]);
  const { run, error } = useAction();
  const result = useQuery<{ document: { mentions: Page<Mention>; evidence: Page<Evidence> } }>(MARKS, {
    corpus: corpus.name,
    id,
    start: passage.start,
    end: passage.end,
  });
  const evidence = result.data?.document.evidence.nodes ?? [];
  const select = useCallback(
    ({ start, end }: Omit<Span, "text">) => setSelection({ start, end, text: text.slice(start, end) }),
    [text],
  );
  function find(words: string): void {
    const start = [focus?.start ?? passage.start, passage.start]
      .map((from) => text.indexOf(words, from))
      .find((index) => index >= 0);
    if (start !== undefined) select({ start, end: start + words.length });
  }
  function pick(mentions: Mention[]): void {
    getSelection()!.removeAllRanges();
    setSelection(undefined);
    setChosen(mentions);
  }
  const judge = (mutation: string, judged: Evidence) => () =>
    run(() => annotate(corpus.name, mutation, { id: judged.id }));

  return (
    <div className="split">
      <div className="page">
        <h1>{title}</h1>
        <MarkedText
          {...{ passage, focus }}
          mentions={result.data?.document.mentions.nodes ?? []}
          stating={evidence.map(({ quote }) => quote)}
          chosen={selection ? [selection] : chosen.map(({ start, end }) => ({ start, end }))}
          onMention={(mention) =>
            pick(chosen.length === 1 && chosen[0]!.start !== mention.start ? [...chosen, mention] : [mention])
          }
          onSelect={select}
        />
        <div className="row end">
          {passage.start > 0 && (
            <button type="button" onClick={() => update({ start: passage.start - 1, end: undefined })}>
              Earlier part
            </button>
          )}
          {passage.end < text.length && (
            <button type="button" onClick={() => update({ start: passage.end, end: undefined })}>
              Next part
            </button>
          )}
        </div>
      </div>
      <aside>
        <LabellingTools
          {...{ corpus, selection, chosen }}
          documentId={id}
          onFind={find}
          onDone={() => pick([])}
        />
        <Failure error={error} />
        <Loaded result={result}>{() => <h3>{counted(evidence.length, "fact")}</h3>}</Loaded>
        {evidence.map((each) => (
          <div className="row stated" key={each.id}>
            <button
              type="button"
              className="plain grow"
              onClick={() => update({ start: each.quote.start, end: each.quote.end })}
            >
              <Statement {...each} subject={each.subject.text} object={each.object.text} />
            </button>
            <button
              type="button"
              aria-label="Accept"
              disabled={each.model === null}
              onClick={judge("acceptEvidence", each)}
            >
              ✓
            </button>
            <button type="button" aria-label="Reject" onClick={judge("rejectEvidence", each)}>
              ✕
            </button>
          </div>
        ))}
      </aside>
    </div>
  );
}

export function Reader({ corpus }: { corpus: Corpus }) {
  const { id = "" } = useRoute().parameters;
  const result = useQuery<{ document: { title: string | null; text: string } | null }>(
    "query ($corpus: String!, $id: ID!) { document(corpus: $corpus, id: $id) { title text } }",
    { corpus: corpus.name, id },
  );
  return (
    <Loaded result={result}>
      {({ document }) =>
        document ? (
          <Marked key={id} corpus={corpus} id={id} title={document.title ?? id} text={document.text} />
        ) : (
          <Empty title="There is no such document" />
        )
      }
    </Loaded>
  );
}
