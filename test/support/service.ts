import { afterAll, expect } from "vitest";
import { startApi } from "../../src/api/startApi.ts";
import { openExtractor } from "../../src/index.ts";
import { startService } from "../../src/jobs/startService.ts";
import { database } from "./database.ts";
import { connect } from "./graphql.ts";

/** The API in this process, on the shared database, until the end of the test file. */
export async function serve(model) {
  const failures = [];
  const onError = (error) => failures.push(error);
  const extractor = await openExtractor({ model, device: "cpu" });
  const service = startService(database, extractor, onError);
  const api = await startApi(service, { host: "127.0.0.1", port: 0, onError });
  afterAll(async () => {
    await api.close();
    await service.stop();
    await extractor.close();
    expect(failures).toEqual([]);
  });
  return { service, url: api.url, ...connect(api.url) };
}
