import type { ReactNode } from "react";
import { type ApiError, type Result, refresh } from "../api.ts";
import type { Page } from "../data.ts";
import { useRoute } from "../route.ts";

export const Loading = () => (
  <p className="loading" role="status">
    Loading…
  </p>
);

export function Empty({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

export function Failure({ error, children }: { error?: ApiError; children?: ReactNode }) {
  return (
    error && (
      <p className="failure" role="alert">
        {error.message} {children}
      </p>
    )
  );
}

export function Loaded<Data>({
  result: { data, error },
  children,
}: {
  result: Result<Data>;
  children(data: Data): ReactNode;
}) {
  if (error)
    return (
      <Failure error={error}>
        <button type="button" onClick={refresh}>
          Try again
        </button>
      </Failure>
    );
  return data ? children(data) : <Loading />;
}

/** Pages by the address's `after`, so that the back button goes back a page. */
export function Pager({ page: { pageInfo } }: { page: Pick<Page<unknown>, "pageInfo"> }) {
  const { parameters, update } = useRoute();
  return (
    <div className="row end">
      {parameters.after && (
        <button type="button" onClick={() => update({ after: undefined })}>
          First page
        </button>
      )}
      {pageInfo.hasNextPage && (
        <button type="button" onClick={() => update({ after: pageInfo.endCursor! })}>
          Next page
        </button>
      )}
    </div>
  );
}
