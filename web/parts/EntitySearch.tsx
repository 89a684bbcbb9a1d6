import { type KeyboardEvent, useId, useState } from "react";
import { useQuery } from "../api.ts";
import { counted, ENTITY, type Entity, type Page } from "../data.ts";
import { Named } from "./Labels.tsx";

const SEARCH = `query ($corpus: String!, $search: String) { entities(corpus: $corpus, search: $search, first: 8) { nodes { ${ENTITY} } } }`;

export function EntitySearch({
  corpus,
  label,
  onPick,
}: {
  corpus: string;
  label: string;
  onPick(entity: Entity): void;
}) {
  const [search, setSearch] = useState("");
  const [active, setActive] = useState(0);
  const id = useId();
  const { data, error } = useQuery<{ entities: Page<Entity> }>(
    SEARCH,
    search.trim() ? { corpus, search } : undefined,
  );
  const found = data?.entities.nodes ?? [];
  function pick(entity: Entity | undefined): void {
    if (!entity) return;
    setSearch("");
    onPick(entity);
  }
  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
    if (step !== undefined) {
      event.preventDefault();
      setActive((active + step) % (found.length || 1));
    }
    if (event.key === "Enter") pick(found[active]);
    if (event.key === "Escape") setSearch("");
  }
  return (
    <div className="search">
      <input
        type="search"
        role="combobox"
        aria-label={label}
        aria-expanded={search !== ""}
        aria-controls={id}
        aria-activedescendant={found[active] && id + active}
        placeholder={label}
        value={search}
        onKeyDown={onKeyDown}
        onChange={({ target }) => {
          setSearch(target.value);
          setActive(0);
        }}
      />
      {search.trim() && (
        <div className="options" role="listbox" id={id}>
          {found.map((entity, index) => (
            <button
              type="button"
              role="option"
              tabIndex={-1}
              key={entity.id}
              id={id + index}
              aria-selected={index === active}
              onClick={() => pick(entity)}
            >
              <Named entity={entity} />{" "}
              <span className="muted">{counted(entity.mentionCount, "mention")}</span>
            </button>
          ))}
          {found.length === 0 && (
            <p className="muted">{error?.message ?? (data ? "No entity has such a name." : "Searching…")}</p>
          )}
        </div>
      )}
    </div>
  );
}
