import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { build } from "esbuild";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { startApi } from "../../src/api/startApi.ts";
import { graphqlExamples, starterCypher } from "../../web/examples.ts";
import { openPage } from "../support/browser.ts";
import { database, newCorpus } from "../support/database.ts";
import { scratchFolder } from "../support/scratch.ts";
import { serve } from "../support/service.ts";

process.env.SPANGRAPH_CACHE = scratchFolder();
const { url, ask, ingest, service } = await serve();
const page = await openPage();
const corpus = `${newCorpus().slice(0, 11)} <i>'\\`;
const problems = [];
page.on("pageerror", (error) => problems.push(error.message));
page.on("dialog", (dialog) => problems.push(dialog.message()));
page.on(
  "request",
  (request) => /^(data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || problems.push(request.url()),
);
afterEach(() => expect(problems).toEqual([]));

const button = (name) => page.getByRole("button", { name, exact: typeof name === "string" }).first();
const see = (text) => page.getByText(text).first().waitFor();
const open = (name) => page.getByRole("navigation").getByRole("link", { name }).click();
const shoot = (name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
async function pick(label, words) {
  await page.getByRole("combobox", { name: label }).fill(words);
  await page.getByRole("option", { name: words }).first().waitFor();
  await page.keyboard.press("Enter");
}

test("files are dropped, their job is watched, and an edge leads to its quote and its document", async () => {
  await page.goto(new URL("/", url).href);
  await page.getByLabel("Add to the corpus").fill(corpus);
  await shoot("home");
  await page
    .locator("[type=file]")
    .setInputFiles(readdirSync("examples/corpus").map((name) => `examples/corpus/${name}`));
  await see("5 ingested");
  await see("5 documents,");
  await shoot("documents");

  await open("Explore");
  await pick("Search entities", "Marie Curie");
  await page.getByRole("heading", { name: "Marie Curie" }).waitFor();
  const edgeAt = () =>
    page.locator(".canvas").evaluate((canvas) =>
      canvas._cyreg.cy
        .edges('[label = "place of birth"]')
        .filter((edge) => edge.target().data("label") === "Warsaw")[0]
        ?.renderedMidpoint(),
    );
  await expect.poll(edgeAt, { timeout: 20_000 }).toBeTruthy();
  await page.locator(".canvas").click({ position: await edgeAt() });
  await page.locator("mark.object", { hasText: "Warsaw" }).first().waitFor();
  await shoot("explore");
  await page.reload();
  await page.locator("figcaption a").first().click();
  await page.locator(".mention.focus", { hasText: "Warsaw" }).waitFor();
  await shoot("read");

  await open("Explore");
  await pick("Search entities", "Warsaw");
  await page.getByRole("heading", { name: "Warsaw" }).waitFor();
  await pick("Find a path to…", "Pierre Curie");
  await see("Shortest paths");
  await button("Dark mode").click();
  await shoot("path");
  await button("Light mode").click();
});

test("a document full of HTML stays text, and can be labelled", async () => {
  const text =
    "<script>alert(1)</script><img src=x onerror=alert(2)> 🎉 Olga Berg likes the gizmo at Norvik Energy.";
  await open("Documents");
  await page.getByLabel("Text", { exact: true }).fill(text);
  await page.getByLabel("Title").fill("<b>Bold</b>");
  await button("Add text").click();
  await page.getByRole("link", { name: "<b>Bold</b>" }).click();
  await button("Olga Berg").waitFor();
  expect(await page.locator("article.text").textContent()).toBe(text);

  await page.locator("article.text span", { hasText: "gizmo" }).evaluate(({ firstChild }) => {
    const start = firstChild.data.indexOf("gizmo");
    getSelection().setBaseAndExtent(firstChild, start, firstChild, start + 5);
  });
  await page.getByLabel("Mark as…").selectOption("Misc");
  await button("gizmo").waitFor();
  await button("Norvik Energy").click();
  await button("gizmo").click();
  await page.getByLabel("Relation", { exact: true }).selectOption("PRODUCT_OR_MATERIAL_PRODUCED");
  await button("Add fact").click();
  await button(/Norvik Energy product or material produced gizmo/).waitFor();
  await button("Undo").click();
  await button(/Norvik Energy product or material produced gizmo/).waitFor({ state: "detached" });
});

test("the queue is worked by keyboard, merges are answered and the ontology is edited", async () => {
  await open("Review");
  for (const [index, key] of [..."aaraaaaaraaaaaaraaaaaaaa"].entries()) {
    await page.locator("button:enabled", { hasText: "Accept" }).waitFor();
    await page.keyboard.press(key);
    await see(`${index + 1} answer`);
  }
  await shoot("review");

  await ingest(corpus, [
    { text: "The World Health Organization is an agency." },
    { text: "Tedros works for the WHO in Geneva." },
  ]);
  await open("Merges");
  const row = page.getByRole("row", { name: /World Health Organization/ });
  await row.getByRole("button", { name: "Merge" }).click();
  await row.waitFor({ state: "detached" });

  await open("Ontology");
  await page.getByLabel("New type").fill("Element");
  await button("Add type").click();
  await page.getByLabel("Terms of Element").fill("crystal; Dynamite");
  await button("Save").click();
  const elements = async () =>
    (
      await ask('query ($corpus: String!) { entities(corpus: $corpus, type: "Element") { totalCount } }', {
        corpus,
      })
    ).entities.totalCount;
  await expect.poll(elements, { timeout: 20_000 }).toBe(2);
  await shoot("ontology");
  await open("Annotations");
  await see("World Health Organization");
});

test("a retraining shows its loss and its scores, and its version can be activated and rolled back", async () => {
  await ask(
    "mutation ($corpus: String!) { retrain(input: {corpus: $corpus, epochs: 1, activate: NEVER}) { id } }",
    { corpus },
  );
  await open("Models");
  await page.getByRole("img", { name: "Training loss" }).waitFor();
  await see("F1 on held-out passages");
  await button("Activate").click();
  await page.getByText("active", { exact: true }).waitFor();
  await shoot("models");
  await button("Roll back").click();
  await button("Activate").waitFor();
});

test("GraphiQL runs its examples, and so does Neo4j the starter Cypher", async () => {
  await open("API and Cypher");
  await page.locator(".graphiql-query-editor").getByText("FactsWithQuotes").waitFor();
  await page.getByRole("button", { name: /^Run/ }).click();
  await shoot("api");
  await page.locator(".result-window").getByText('"facts"').first().waitFor();
  await shoot("api");
  for (const field of Object.values(graphqlExamples(corpus))) await ask(`{ ${field} }`);
  expect((await database.read(starterCypher(corpus))).length).toBeGreaterThan(20);
});

async function apiWith(options) {
  const api = await startApi(service, { host: "127.0.0.1", port: 0, onError() {}, ...options });
  onTestFinished(api.close);
  return api.url;
}

test("with keys the studio asks for one", async () => {
  await page.goto(new URL("/", await apiWith({ apiKey: "secret" })).href);
  await page.getByLabel("API key").fill("secret");
  await page.keyboard.press("Enter");
  await see("Sign out admin");
});

test("the React example works from an origin that is allowed, and from no other", async () => {
  const contents = `import { createRoot } from "react-dom/client"; import { Facts } from "./examples/react/Facts.jsx";
    createRoot(document.body).render(<Facts {...Object.fromEntries(new URLSearchParams(location.search))} />);`;
  const { outputFiles } = await build({
    stdin: { contents, loader: "jsx", resolveDir: "." },
    bundle: true,
    jsx: "automatic",
    write: false,
  });
  const server = createServer((request, response) =>
    response.end(
      request.url === "/app.js"
        ? outputFiles[0].text
        : '<!doctype html><body><script src="/app.js"></script>',
    ),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const origin = `http://127.0.0.1:${server.address().port}`;

  await page.goto(
    `${origin}/?${new URLSearchParams({ corpus, url: await apiWith({ allowOrigin: [origin] }) })}`,
  );
  await page.locator("li q").first().waitFor();
  await page.goto(`${origin}/?${new URLSearchParams({ corpus, url })}`);
  await page.getByRole("alert").waitFor();
});
