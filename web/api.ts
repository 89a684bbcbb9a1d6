import { createClient } from "graphql-sse";
import { useCallback, useEffect, useState, useSyncExternalStore } from "react";

export const ENDPOINT = new URL("graphql", location.href).href;
const KEY_ITEM = "spangraph.key";
export const AUTHOR_ITEM = "spangraph.author";

export class ApiError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export function headers(): Record<string, string> {
  const key = sessionStorage.getItem(KEY_ITEM);
  return key ? { authorization: `Bearer ${key}` } : {};
}

export async function request<Data>(
  query: string,
  variables: object = {},
  signal?: AbortSignal,
): Promise<Data> {
  const body = JSON.stringify({ query, variables });
  const response = await fetch(ENDPOINT, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers() },
    body,
    signal,
  }).catch(() => {
    throw new ApiError("UNREACHABLE", "The service cannot be reached. Is it still running?");
  });
  const { data, errors } = await response.json();
  if (errors) throw new ApiError(errors[0].extensions?.code, errors[0].message);
  return data;
}

// Every query on the page is sent again after a change, so that no view has to know what another has touched.
let revision = 0;
const listeners = new Set<() => void>();

export function refresh(): void {
  revision++;
  for (const listener of listeners) listener();
}

function listen(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function signIn(key: string): void {
  sessionStorage.setItem(KEY_ITEM, key);
  refresh();
}

export interface Result<Data> {
  data?: Data;
  error?: ApiError;
}

/** Keeps the last answer on show while the same query is refreshed. Without variables, nothing is sent. */
export function useQuery<Data>(query: string, variables: object | undefined): Result<Data> {
  const [answer, setAnswer] = useState<Result<Data> & { asked?: string }>({});
  const current = useSyncExternalStore(listen, () => revision);
  const asked = variables && JSON.stringify({ query, variables });
  useEffect(() => {
    if (!asked || current < 0) return;
    const controller = new AbortController();
    const { signal } = controller;
    const sent = JSON.parse(asked);
    request<Data>(sent.query, sent.variables, signal).then(
      (data) => setAnswer({ data, asked }),
      (error) => signal.aborted || setAnswer({ error, asked }),
    );
    return () => controller.abort();
  }, [asked, current]);
  return answer.asked === asked ? answer : {};
}

export function useSubscription<Data>(query: string, id: string | undefined): Data | undefined {
  const [data, setData] = useState<Data>();
  useEffect(() => {
    if (!id) return;
    const client = createClient({ url: ENDPOINT, headers });
    let isWanted = true;
    const stop = client.subscribe(
      { query, variables: { id } },
      {
        next: (result) => setData(result.data as Data),
        complete: () => isWanted && refresh(),
        error: () => {},
      },
    );
    return () => {
      isWanted = false;
      stop();
    };
  }, [query, id]);
  return id ? data : undefined;
}

/** Runs something that the user asked for, and keeps its failure to show. */
export function useAction() {
  const [state, setState] = useState<{ isBusy?: boolean; error?: ApiError }>({});
  const run = useCallback(async (work: () => Promise<unknown>): Promise<boolean> => {
    setState({ isBusy: true });
    const error = await work().then(
      () => undefined,
      (failure: ApiError) => failure,
    );
    setState({ error });
    if (!error) refresh();
    return !error;
  }, []);
  return { ...state, run };
}
