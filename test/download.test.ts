import { hash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { afterAll, expect, test, vi } from "vitest";
import { download } from "../src/download.ts";
import { scratchFolder } from "./support/scratch.ts";

const server = createServer((request, response) =>
  response.writeHead(request.url === "/file" ? 200 : 404).end("content"),
);
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${server.address().port}`;
const cache = scratchFolder();
vi.stubEnv("SPANGRAPH_CACHE", cache);
vi.stubEnv("NO_PROXY", "127.0.0.1");
afterAll(() => server.close());

test("only a file with the pinned sum is kept, and it is fetched once", async () => {
  await expect(download({ url: `${origin}/gone`, path: "a" })).rejects.toThrow("HTTP 404");
  await expect(
    download({ url: `${origin}/file`, path: "a", sha256: hash("sha256", "other") }),
  ).rejects.toThrow("SHA-256");
  expect(readdirSync(cache)).toEqual([]);
  const path = await download({ url: `${origin}/file`, path: "a", sha256: hash("sha256", "content") });
  expect(readFileSync(path, "utf8")).toBe("content");
  expect(await download({ url: `${origin}/gone`, path: "a" })).toBe(path);
});
