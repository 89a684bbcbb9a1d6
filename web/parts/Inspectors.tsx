import { annotate } from "../annotate.ts";
import { useAction, useQuery } from "../api.ts";
import {
  type Corpus,
  counted,
  ENTITY,
  type Entity,
  EVIDENCE,
  type Evidence,
  FACT,
  type Fact,
  type Page,
} from "../data.ts";
import { href, useRoute } from "../route.ts";
import { EntitySearch } from "./EntitySearch.tsx";
import { Choice, Named, Statement } from "./Labels.tsx";
import { Quote } from "./Quote.tsx";
import { Empty, Failure, Loaded } from "./States.tsx";

export function FactList({ facts }: { facts: Fact[] }) {
  const { update } = useRoute();
  return (
    <div className="list">
      {facts.map((fact) => (
        <button type="button" key={fact.id} onClick={() => update({ fact: fact.id })}>
          <Statement {...fact} subject={fact.subject.name} object={fact.object.name} />
        </button>
      ))}
    </div>
  );
}

export function FactInspector({ corpus, id }: { corpus: Corpus; id: string }) {
  const { update } = useRoute();
  const { run, error } = useAction();
  const result = useQuery<{ fact: (Fact & { evidence: Page<Evidence> }) | null }>(
    `query ($corpus: String!, $id: ID!) { fact(corpus: $corpus, id: $id) { ${FACT} evidence(first: 30) { totalCount nodes { ${EVIDENCE} } } } }`,
    { corpus: corpus.name, id },
  );
  const judge = (mutation: string, more = {}) => run(() => annotate(corpus.name, mutation, { id, ...more }));
  return (
    <>
      <button type="button" className="plain" onClick={() => update({ fact: undefined })}>
        ← Back
      </button>
      <Loaded result={result}>
        {({ fact }) =>
          fact ? (
            <>
              <h2>
                <Statement {...fact} subject={fact.subject.name} object={fact.object.name} />
              </h2>
              <div className="row">
                <button type="button" onClick={() => judge("acceptFact")}>
                  Accept
                </button>
                <button type="button" onClick={() => judge("rejectFact")}>
                  Reject
                </button>
                <button type="button" onClick={() => judge("correctFact", { correction: { reverse: true } })}>
                  Reverse
                </button>
                <Choice
                  label="Change relation"
                  options={corpus.ontology.relations}
                  value=""
                  onChange={(relation) => judge("correctFact", { correction: { relation } })}
                />
              </div>
              <Failure error={error} />
              <h3>{counted(fact.evidence.totalCount, "quote")}</h3>
              {fact.evidence.nodes.map((evidence) => (
                <Quote key={evidence.id} corpus={corpus.name} evidence={evidence} />
              ))}
            </>
          ) : (
            <Empty title="This fact is no longer in the graph" />
          )
        }
      </Loaded>
    </>
  );
}

type Details = Entity & {
  aliases: string[];
  facts: Page<Fact>;
  documents: Page<{ id: string; title: string | null }>;
};

export function EntityInspector({
  corpus,
  id,
  onExpand,
}: {
  corpus: Corpus;
  id: string;
  onExpand(id: string): void;
}) {
  const { parameters, update } = useRoute();
  const { run, error } = useAction();
  const result = useQuery<{ entity: Details | null }>(
    `query ($corpus: String!, $id: ID!, $relation: String, $least: Float) { entity(corpus: $corpus, id: $id) { ${ENTITY} aliases
       facts(first: 100, relation: $relation, minConfidence: $least) { totalCount nodes { ${FACT} } } documents { nodes { id title } } } }`,
    { corpus: corpus.name, id, relation: parameters.relation, least: Number(parameters.least ?? 0) },
  );
  const edit = (mutation: string, more: object) =>
    void run(() => annotate(corpus.name, mutation, { id, ...more }));
  return (
    <Loaded result={result}>
      {({ entity }) =>
        entity ? (
          <>
            <h2>
              <Named entity={entity} />
            </h2>
            <p className="muted">
              {[entity.type, counted(entity.mentionCount, "mention"), ...entity.aliases.slice(0, 5)].join(
                " · ",
              )}
            </p>
            <div className="row">
              <button type="button" onClick={() => onExpand(entity.id)}>
                Expand
              </button>
              <EntitySearch
                corpus={corpus.name}
                label="Find a path to…"
                onPick={(other) => update({ entities: entity.id, to: other.id, selected: undefined })}
              />
            </div>
            <details>
              <summary>Edit</summary>
              <form className="row" action={(form) => edit("renameEntity", { name: form.get("name") })}>
                <input className="grow" name="name" aria-label="Name" defaultValue={entity.name} required />
                <button type="submit">Rename</button>
              </form>
              <div className="row">
                <Choice
                  label="Change type"
                  options={corpus.ontology.types}
                  value=""
                  onChange={(type) => edit("retypeEntity", { type })}
                />
                <Choice
                  label="Split off a name"
                  options={entity.aliases.map((name) => ({ name }))}
                  value=""
                  onChange={(alias) => edit("splitEntity", { aliases: [alias] })}
                />
                <EntitySearch
                  corpus={corpus.name}
                  label="Merge into…"
                  onPick={(other) => edit("mergeEntities", { into: other.id })}
                />
              </div>
              <Failure error={error} />
            </details>
            <h3>{counted(entity.facts.totalCount, "fact")}</h3>
            <FactList facts={entity.facts.nodes} />
            <h3>Named in</h3>
            <div className="list">
              {entity.documents.nodes.map((document) => (
                <a key={document.id} href={href("read", { corpus: corpus.name, id: document.id })}>
                  {document.title ?? document.id}
                </a>
              ))}
            </div>
          </>
        ) : (
          <Empty title="This entity is no longer in the graph" />
        )
      }
    </Loaded>
  );
}
