import { AUTHOR_ITEM, request } from "./api.ts";
import { announce } from "./parts/Toast.tsx";

const ARGUMENT_TYPES: Record<string, string> = {
  id: "ID!",
  into: "ID!",
  documentId: "ID!",
  start: "Int!",
  end: "Int!",
  type: "String!",
  name: "String!",
  relation: "String!",
  subject: "MentionInput!",
  object: "MentionInput!",
  to: "MentionChange!",
  correction: "Correction!",
  aliases: "[String!]",
};

export const author = () => localStorage.getItem(AUTHOR_ITEM);

export const undo = (corpus: string, id: string) =>
  request("mutation ($corpus: String!, $id: ID!) { undoAnnotation(corpus: $corpus, id: $id) { id } }", {
    corpus,
    id,
  });

/** Sends one of the mutations that make an annotation, and offers to undo it. */
export async function annotate(
  corpus: string,
  mutation: string,
  args: Record<string, unknown>,
): Promise<string> {
  const names = Object.keys(args);
  const { made } = await request<{ made: { id: string; kind: string; summary: string } }>(
    `mutation ($corpus: String!, $author: String, ${names.map((name) => `$${name}: ${ARGUMENT_TYPES[name]}`)}) {
       made: ${mutation}(corpus: $corpus, author: $author, ${names.map((name) => `${name}: $${name}`)}) { id kind summary } }`,
    { corpus, author: author(), ...args },
  );
  announce({
    text: `${made.kind.replace("_", " ").toLowerCase()}: ${made.summary}`,
    undo: () => undo(corpus, made.id),
  });
  return made.id;
}
