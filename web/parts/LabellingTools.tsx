import { annotate } from "../annotate.ts";
import { useAction } from "../api.ts";
import type { Corpus, Span } from "../data.ts";
import { href } from "../route.ts";
import { Choice, Named } from "./Labels.tsx";
import type { Mention } from "./MarkedText.tsx";
import { Failure } from "./States.tsx";

interface Props {
  corpus: Corpus;
  documentId: string;
  selection: Span | undefined;
  /** Up to two: a subject, and then an object. */
  chosen: Mention[];
  onFind(words: string): void;
  onDone(): void;
}

const placeOf = ({ start, end }: Span) => ({ start, end });

/** What can be done with the selected words, or with the mentions that have been picked. */
export function LabellingTools({
  corpus,
  documentId,
  selection,
  chosen: [subject, object],
  onFind,
  onDone,
}: Props) {
  const { run, error } = useAction();
  const { types, relations } = corpus.ontology;
  const send = async (mutation: string, args: object) =>
    (await run(() => annotate(corpus.name, mutation, { documentId, ...args }))) && onDone();
  const fitting = relations.filter(
    ({ subjectTypes, objectTypes }) =>
      (subjectTypes?.includes(subject?.type ?? "") ?? true) &&
      (objectTypes?.includes(object?.type ?? "") ?? true),
  );
  return (
    <section className="card tools" aria-label="Labelling">
      {selection && (
        <>
          <p>“{selection.text.slice(0, 120)}”</p>
          <div className="row">
            <Choice
              label="Mark as…"
              options={types}
              value=""
              onChange={(type) => send("addMention", { ...placeOf(selection), type })}
            />
            <button type="button" onClick={() => send("markComplete", placeOf(selection))}>
              Sentences are complete
            </button>
          </div>
        </>
      )}
      {!selection && subject && !object && (
        <>
          <p>
            <a href={href("explore", { corpus: corpus.name, entities: subject.entityId })}>
              <Named entity={{ ...subject, name: subject.text }} />
            </a>
          </p>
          <p className="muted">Pick a second mention to state a fact.</p>
          <div className="row">
            <Choice
              label="Change type"
              options={types}
              value=""
              onChange={(type) => send("changeMention", { ...placeOf(subject), to: { type } })}
            />
            <button type="button" onClick={() => send("removeMention", placeOf(subject))}>
              Not a mention
            </button>
          </div>
        </>
      )}
      {!selection && subject && object && (
        <form
          action={(form) =>
            void send("addFact", {
              subject: placeOf(subject),
              relation: form.get("relation"),
              object: placeOf(object),
            })
          }
        >
          <p>
            <b>{subject.text}</b> → <b>{object.text}</b>
          </p>
          <div className="row">
            <select className="grow" name="relation" aria-label="Relation">
              {[...new Set([...fitting, ...relations])].map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </select>
            <button type="submit" className="primary">
              Add fact
            </button>
          </div>
        </form>
      )}
      {selection || subject ? (
        <button type="button" className="plain" onClick={onDone}>
          Clear
        </button>
      ) : (
        <form action={(form) => onFind(String(form.get("words")))}>
          <p className="muted">Select words to mark them, or pick two mentions to link them.</p>
          <input
            name="words"
            aria-label="Words to select"
            placeholder="Or type the words, and press Enter"
            required
          />
        </form>
      )}
      <Failure error={error} />
    </section>
  );
}
