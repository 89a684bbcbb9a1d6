import type { LocalServer } from "../graph/server/joinLocalServer.ts";

const shellQuote = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

function browserSection({ browserUrl, user, password, passwordFile }: LocalServer): string {
  // The password goes to a person's screen, but not into a log.
  const secret = process.stdout.isTTY ? `the password ${password}` : `the password in ${passwordFile}`;
  return `
Neo4j Browser  ${browserUrl}
  Log in as ${user} with ${secret}, and try:
  MATCH path = (:__Entity__)-->(:__Entity__) RETURN path LIMIT 100
`;
}

/** Where things are, with a query to try in each place. */
export function welcome(
  url: string,
  corpus: string,
  hasKey: boolean,
  local: LocalServer | undefined,
): string {
  const fields = "subject { name } relation object { name } evidence(first: 1) { nodes { quote { text } } }";
  const body = JSON.stringify({
    query: `{ facts(corpus: ${JSON.stringify(corpus)}, first: 5) { nodes { ${fields} } } }`,
  });
  const key = hasKey ? ' -H "authorization: Bearer $SPANGRAPH_API_KEY"' : "";
  return `
Studio         ${new URL("/", url)}

GraphQL        ${url}
  curl ${url} -H 'content-type: application/json'${key} -d ${shellQuote(body)}
${local ? browserSection(local) : ""}
Ctrl-C stops it.`;
}
