import {
  type DocumentNode,
  type FragmentDefinitionNode,
  GraphQLError,
  type GraphQLSchema,
  getOperationAST,
  getVariableValues,
  Kind,
  type SelectionSetNode,
} from "graphql";
import { type ComplexityEstimator, getComplexity } from "graphql-query-complexity";
import { DEFAULT_PAGE_SIZE } from "./Connection.ts";

/** In the query's own text; variables are not counted. Enough for a thousand documents written inline. */
export const MAX_QUERY_TOKENS = 15_000;
/** A full page of facts, each with a hundred pieces of evidence and all their fields, costs about 2.5 million. */
const MAX_COST = 3_000_000;
const MAX_DEPTH = 20;
const MAX_ALIASES = 100;

/** Fields that run a model or read much of a corpus, whatever they return. */
const SURCHARGES: Record<string, number> = {
  extract: 30_000,
  paths: 30_000,
  matches: 100_000,
  mostConnected: 300_000,
  communities: 300_000,
  suggestedMerges: 300_000,
  exportAnnotations: 1_000_000,
};

/** The most fields that a selection can return. */
const fieldCount: ComplexityEstimator = ({ field, args, childComplexity }) => {
  const size = field.args.find(({ name }) => name === "first" || name === "limit");
  return (
    (SURCHARGES[field.name] ?? 1) +
    childComplexity * (size ? Math.max(1, args[size.name] ?? DEFAULT_PAGE_SIZE) : 1)
  );
};

interface Shape {
  depth: number;
  aliases: number;
}

/** Each fragment is measured once, however often it is spread. */
function measure(document: DocumentNode, root: SelectionSetNode): Shape {
  const fragments = new Map(
    document.definitions
      .filter((each): each is FragmentDefinitionNode => each.kind === Kind.FRAGMENT_DEFINITION)
      .map((each) => [each.name.value, each]),
  );
  const measured = new Map<SelectionSetNode, Shape>();
  function shapeOf(set: SelectionSetNode | undefined): Shape {
    if (!set || measured.has(set)) return measured.get(set!) ?? { depth: 0, aliases: 0 };
    const shape = { depth: 0, aliases: 0 };
    for (const selection of set.selections) {
      const isField = selection.kind === Kind.FIELD;
      const inner = shapeOf(
        selection.kind === Kind.FRAGMENT_SPREAD
          ? fragments.get(selection.name.value)?.selectionSet
          : selection.selectionSet,
      );
      shape.depth = Math.max(shape.depth, inner.depth + Number(isField));
      shape.aliases += inner.aliases + Number(isField && selection.alias !== undefined);
    }
    measured.set(set, shape);
    return shape;
  }
  return shapeOf(root);
}

/** Refuses a valid query that is too deep, has too many aliases or could return too much, before any of it runs. */
export function limitQuery(
  schema: GraphQLSchema,
  document: DocumentNode,
  operationName: string | undefined,
  variables: Record<string, unknown> = {},
): void {
  const operation = getOperationAST(document, operationName);
  // Execution itself reports an unknown operation, and variables that do not fit their types.
  if (
    !operation ||
    getVariableValues(schema, operation.variableDefinitions ?? [], variables, { maxErrors: 1 }).errors
  )
    return;
  function refuse(code: string, message: string): never {
    throw new GraphQLError(message, { extensions: { code, http: { status: 400 } } });
  }
  const { depth, aliases } = measure(document, operation.selectionSet);
  if (depth > MAX_DEPTH)
    refuse(
      "QUERY_TOO_DEEP",
      `This query is ${depth} fields deep and the limit is ${MAX_DEPTH}; use neighbourhood, paths or matches.`,
    );
  if (aliases > MAX_ALIASES)
    refuse(
      "TOO_MANY_ALIASES",
      `This query has ${aliases} aliases and the limit is ${MAX_ALIASES}; send it in parts.`,
    );
  const cost = getComplexity({ schema, query: document, operationName, variables, estimators: [fieldCount] });
  if (cost > MAX_COST)
    refuse(
      "QUERY_TOO_COSTLY",
      `This query could return ${cost} fields and the limit is ${MAX_COST}; ask for smaller pages.`,
    );
}
