import { useSyncExternalStore } from "react";

export type Parameters = Record<string, string | number | undefined>;

/** Every view is `#/view?corpus=…`, with all that it needs to be shown again. */
export function href(view: string, parameters: Parameters = {}): string {
  const given = Object.entries(parameters).flatMap(([name, value]) =>
    value === undefined || value === "" ? [] : [[name, String(value)]],
  );
  return `#/${view}${given.length > 0 ? `?${new URLSearchParams(given)}` : ""}`;
}

export function go(view: string, parameters?: Parameters): void {
  location.hash = href(view, parameters);
}

function listen(listener: () => void): () => void {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

export function useRoute() {
  const [view = "", search] = useSyncExternalStore(listen, () => location.hash)
    .slice(2)
    .split("?");
  const parameters: Record<string, string | undefined> = Object.fromEntries(new URLSearchParams(search));
  return { view, parameters, update: (changes: Parameters) => go(view, { ...parameters, ...changes }) };
}
