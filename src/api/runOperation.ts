import { type FormattedExecutionResult, graphql } from "graphql";
import type { Service } from "../jobs/startService.ts";
import { SHIPPED_CLASSIFIER } from "../networks/modelFolder.ts";
import { createContext } from "./createContext.ts";
import { createSchema } from "./createSchema.ts";
import { formatError } from "./errors.ts";

/** Runs one operation in this process, for someone who already has the database's login. */
export async function runOperation(
  service: Service,
  source: string,
  variableValues: Record<string, unknown>,
  signal: AbortSignal,
  onError: (error: unknown) => void,
): Promise<FormattedExecutionResult> {
  const { data, errors } = await graphql({
    schema: createSchema(),
    source,
    variableValues,
    contextValue: createContext(
      service,
      { classifiers: [await service.extractor.withModel(SHIPPED_CLASSIFIER)] },
      undefined,
      signal,
    ),
  });
  return { data, errors: errors?.map((error) => formatError(error.toJSON(), error, onError)) };
}
