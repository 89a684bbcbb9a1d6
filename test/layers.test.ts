import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";

const LAYERS = [
  "cli",
  "mcp",
  "api",
  "jobs",
  "exchange",
  "curation",
  "graph",
  "resolution",
  "training",
  "extraction",
  "networks",
  "tensor",
  "documents",
];

// Files at the top of src/ are plumbing that any layer may use.
const depthOf = (path) => (path.includes(sep) ? LAYERS.indexOf(path.split(sep)[0]) : LAYERS.length);

const imports = readdirSync("src", { recursive: true })
  .filter((file) => file.endsWith(".ts") && file !== "index.ts")
  .flatMap((file) =>
    Array.from(
      readFileSync(join("src", file), "utf8").matchAll(/(?:from |import\()["']([^"']+)["']/g),
      ([, target]) => ({ file, target }),
    ),
  );

test("imports point down the list of layers, never up", () => {
  const own = imports.filter(({ target }) => target.startsWith("."));
  expect(own.length).toBeGreaterThan(100);
  expect(
    own.filter(
      ({ file, target }) => depthOf(file) < 0 || depthOf(join(dirname(file), target)) < depthOf(file),
    ),
  ).toEqual([]);
});

test("only graph/ knows Neo4j's driver, and only api/ knows GraphQL", () => {
  const layersThatImport = (pattern) =>
    new Set(imports.filter(({ target }) => pattern.test(target)).map(({ file }) => file.split(sep)[0]));
  expect(layersThatImport(/^neo4j/)).toEqual(new Set(["graph"]));
  expect(layersThatImport(/^(graphql|@apollo)/)).toEqual(new Set(["api"]));
});
