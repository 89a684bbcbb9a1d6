import { useCallback, useEffect, useState } from "react";
import { annotate, author, undo } from "../annotate.ts";
import { request, useAction } from "../api.ts";
import { type Corpus, counted, EVIDENCE, type Evidence } from "../data.ts";
import { Choice, Statement } from "../parts/Labels.tsx";
import { Quote } from "../parts/Quote.tsx";
import { Empty, Failure, Loading } from "../parts/States.tsx";
import { go, href } from "../route.ts";

const NEXT = `mutation ($corpus: String!, $author: String, $limit: Int) { nextReviews(corpus: $corpus, author: $author, limit: $limit) { statements { ${EVIDENCE} } } }`;
const BATCH = 15;

/** The reviewer's statements, and what they have done with each so far: an annotation's id, or null for a skip. */
function useQueue(corpus: string) {
  const [items, setItems] = useState<Evidence[]>();
  const [done, setDone] = useState<(string | null)[]>([]);
  const [isExhausted, setExhausted] = useState(false);
  const action = useAction();
  const { run } = action;
  const skipped = done.filter((id) => id === null).length;
  const fetchMore = useCallback(async () => {
    const { nextReviews } = await request<{ nextReviews: { statements: Evidence[] }[] }>(NEXT, {
      corpus,
      author: author(),
      limit: Math.min(100, BATCH + skipped),
    });
    const fresh = nextReviews
      .flatMap(({ statements }) => statements)
      .filter(({ id }) => !items?.some((seen) => seen.id === id));
    setExhausted(fresh.length === 0);
    setItems([...(items ?? []), ...fresh]);
  }, [corpus, items, skipped]);
  const needsMore = !isExhausted && done.length >= (items?.length ?? 0);
  useEffect(() => {
    if (needsMore) void run(fetchMore);
  }, [needsMore, run, fetchMore]);
  return { ...action, current: items?.[done.length], done, setDone, isExhausted };
}

export function Review({ corpus }: { corpus: Corpus }) {
  const { current, done, setDone, isExhausted, run, isBusy, error } = useQueue(corpus.name);
  const judge = (mutation: string, more = {}) =>
    run(async () => setDone([...done, await annotate(corpus.name, mutation, { id: current!.id, ...more })]));
  const back = () =>
    run(async () => {
      if (done.at(-1)) await undo(corpus.name, done.at(-1)!);
      setDone(done.slice(0, -1));
    });
  const commands = [
    { key: "a", label: "Accept", act: () => judge("acceptEvidence") },
    { key: "r", label: "Reject", act: () => judge("rejectEvidence") },
    { key: "x", label: "Reverse", act: () => judge("correctEvidence", { correction: { reverse: true } }) },
    { key: "s", label: "Skip", act: () => setDone([...done, null]) },
    {
      key: "o",
      label: "Open",
      act: () =>
        go("read", {
          corpus: corpus.name,
          id: current!.document.id,
          start: current!.quote.start,
          end: current!.quote.end,
        }),
    },
    { key: "u", label: "Undo", act: back },
  ].filter(({ key }) => (key === "u" ? done.length > 0 : current));

  useEffect(() => {
    function onKey({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
      const isTyping = (target as Element).matches("input, select, textarea");
      if (!isTyping && !isBusy && !ctrlKey && !metaKey && !altKey)
        commands.find((command) => command.key === key.toLowerCase())?.act();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  return (
    <div className="page narrow">
      <h1>Review</h1>
      <p className="muted">
        Does the quote state this fact? These are the ones that the model can learn most from.{" "}
        {counted(done.filter(Boolean).length, "answer")} so far;{" "}
        <a href={href("models", { corpus: corpus.name })}>retrain</a> once you have a few dozen.
      </p>
      {current && (
        <section className="card review" aria-live="polite">
          <h2>
            <Statement {...current} subject={current.subject.text} object={current.object.text} />
          </h2>
          <p className="muted">
            {corpus.ontology.relations.find(({ name }) => name === current.relation)?.description}
          </p>
          <Quote corpus={corpus.name} evidence={current} />
        </section>
      )}
      {!current &&
        !error &&
        (isExhausted ? (
          <Empty title="Nothing to review">
            Add documents, or come back once others have finished theirs.
          </Empty>
        ) : (
          <Loading />
        ))}
      <div className="row">
        {commands.map(({ key, label, act }) => (
          <button type="button" key={key} disabled={isBusy} aria-keyshortcuts={key} onClick={act}>
            <kbd>{key}</kbd> {label}
          </button>
        ))}
        {current && (
          <Choice
            label="Another relation"
            options={corpus.ontology.relations}
            value=""
            onChange={(relation) => judge("correctEvidence", { correction: { relation } })}
          />
        )}
      </div>
      <Failure error={error} />
    </div>
  );
}
