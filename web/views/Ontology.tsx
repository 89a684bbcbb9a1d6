import { useState } from "react";
import { request, useAction, useQuery } from "../api.ts";
import { type Corpus, percent, type Relation } from "../data.ts";
import { Named } from "../parts/Labels.tsx";
import { Failure, Loaded } from "../parts/States.tsx";

const UPDATE =
  "mutation ($corpus: String!, $threshold: Float, $ontology: OntologyInput) { updateCorpus(corpus: $corpus, threshold: $threshold, ontology: $ontology) { name } }";

interface EntityType {
  name: string;
  description: string | null;
  terms: string[];
}

const listOf = (text: string) =>
  text
    .split(/[;\n]/)
    .map((item) => item.trim())
    .filter(Boolean);

function ListInput({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string[] | null;
  onChange(value: string[]): void;
}) {
  return (
    <input
      aria-label={label}
      placeholder={value ? "" : "any"}
      defaultValue={value?.join("; ")}
      onChange={({ target }) => onChange(listOf(target.value))}
    />
  );
}

function useLabels<Label extends { name: string; description: string | null }>(
  saved: Label[],
  blank: Omit<Label, "name" | "description">,
  kind: string,
) {
  const [labels, setLabels] = useState(saved);
  const change = (label: Label, changes: Partial<Label>) =>
    setLabels(labels.map((each) => (each === label ? { ...label, ...changes } : each)));
  function add(form: FormData): void {
    const name = String(form.get("name")).trim();
    if (!labels.some((label) => label.name === name))
      setLabels([{ ...blank, name, description: null } as Label, ...labels]);
  }
  return {
    labels,
    change,
    isChanged: labels !== saved && JSON.stringify(labels) !== JSON.stringify(saved),
    adder: (
      <form className="row" action={add}>
        <h2 className="grow">{kind === "type" ? "Entity types" : "Relations"}</h2>
        <input name="name" aria-label={`New ${kind}`} placeholder={`New ${kind}`} required />
        <button type="submit">Add {kind}</button>
      </form>
    ),
    description: (label: Label) => (
      <td>
        <input
          aria-label={`Description of ${label.name}`}
          value={label.description ?? ""}
          onChange={({ target }) => change(label, { description: target.value } as Partial<Label>)}
        />
      </td>
    ),
    remover: (label: Label) => (
      <td className="end">
        <button
          type="button"
          className="plain"
          aria-label={`Remove ${label.name}`}
          onClick={() => setLabels(labels.filter((each) => each !== label))}
        >
          Remove
        </button>
      </td>
    ),
  };
}

function Editor({ corpus, savedTypes }: { corpus: Corpus; savedTypes: EntityType[] }) {
  const types = useLabels(savedTypes, { terms: [] }, "type");
  const relations = useLabels<Relation>(
    corpus.ontology.relations,
    { subjectTypes: null, objectTypes: null, symmetric: false, singleValued: false },
    "relation",
  );
  const [threshold, setThreshold] = useState(corpus.threshold);
  const { run, isBusy, error } = useAction();
  const isChanged = types.isChanged || relations.isChanged;
  const removed = savedTypes
    .map(({ name }) => name)
    .filter((name) => !types.labels.some((type) => type.name === name));
  const kept = (names: string[] | null) => names?.filter((name) => !removed.includes(name)) ?? null;
  function save(): void {
    const ontology = {
      types: types.labels,
      relations: relations.labels.map((each) => ({
        ...each,
        subjectTypes: kept(each.subjectTypes),
        objectTypes: kept(each.objectTypes),
      })),
    };
    void run(() =>
      request(UPDATE, { corpus: corpus.name, threshold, ontology: isChanged ? ontology : null }),
    );
  }

  return (
    <>
      <div className="row sticky">
        <h1 className="grow">Ontology</h1>
        <label className="row">
          <span className="muted">Facts enter the graph from {percent(threshold)}</span>
          <input
            type="range"
            min={0.05}
            max={1}
            step={0.05}
            value={threshold}
            onChange={({ target }) => setThreshold(Number(target.value))}
          />
        </label>
        <button
          type="button"
          className="primary"
          disabled={isBusy || (!isChanged && threshold === corpus.threshold)}
          onClick={save}
        >
          {isBusy ? "Updating the graph…" : "Save"}
        </button>
      </div>
      <Failure error={error} />
      <p className="muted">
        Terms are found at once. A new relation needs some examples, and then a retraining. Part the items of
        a list with semicolons.
      </p>
      {types.adder}
      <table>
        <thead>
          <tr>
            <th>Name</th>
            <th>Description</th>
            <th>Terms</th>
            <th />
          </tr>
        </thead>
        <tbody>
          {types.labels.map((type) => (
            <tr key={type.name}>
              <td>
                <Named entity={{ name: type.name, type: type.name }} />
              </td>
              {types.description(type)}
              <td>
                <ListInput
                  label={`Terms of ${type.name}`}
                  value={type.terms}
                  onChange={(terms) => types.change(type, { terms })}
                />
              </td>
              {types.remover(type)}
            </tr>
          ))}
        </tbody>
      </table>
      {relations.adder}
      <table>
        <thead>
          <tr>
            <th>Name</th>
            <th>Description</th>
            <th>From</th>
            <th>To</th>
            <th>Both ways</th>
            <th>One value</th>
            <th />
          </tr>
        </thead>
        <tbody>
          {relations.labels.map((relation) => (
            <tr key={relation.name}>
              <td>
                <code>{relation.name}</code>
              </td>
              {relations.description(relation)}
              {(["subjectTypes", "objectTypes"] as const).map((end) => (
                <td key={end}>
                  <ListInput
                    label={`${end} of ${relation.name}`}
                    value={relation[end]}
                    onChange={(names) => relations.change(relation, { [end]: names })}
                  />
                </td>
              ))}
              {(["symmetric", "singleValued"] as const).map((flag) => (
                <td key={flag}>
                  <input
                    type="checkbox"
                    aria-label={`${relation.name} is ${flag}`}
                    checked={relation[flag]}
                    onChange={({ target }) => relations.change(relation, { [flag]: target.checked })}
                  />
                </td>
              ))}
              {relations.remover(relation)}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

export function Ontology({ corpus }: { corpus: Corpus }) {
  const result = useQuery<{ corpus: { ontology: { types: EntityType[] } } }>(
    "query ($name: String!) { corpus(name: $name) { ontology { types { name description terms } } } }",
    { name: corpus.name },
  );
  return (
    <div className="page">
      <Loaded result={result}>
        {({ corpus: { ontology } }) => (
          <Editor
            key={JSON.stringify([ontology, corpus.ontology])}
            corpus={corpus}
            savedTypes={ontology.types}
          />
        )}
      </Loaded>
    </div>
  );
}
