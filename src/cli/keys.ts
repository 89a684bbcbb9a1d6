import { Command, Option } from "commander";
import { createKey, readKeys, revokeKey, SCOPES, type Scope } from "../graph/apiKeys.ts";
import { printable, say } from "./terminal.ts";
import { withDatabase } from "./withService.ts";

export const keysCommand = new Command("keys").description(
  "manage API keys; once there is one, every request needs one",
);

keysCommand
  .command("create")
  .description("print a new key")
  .argument("<name>", "signs the annotations that are made with it")
  .addOption(new Option("--scope <scope>", "what it may do").choices(SCOPES).default("read"))
  .option("--corpus <names...>", "keep it to these corpora")
  .action((name: string, { scope, corpus }: { scope: Scope; corpus?: string[] }) =>
    withDatabase(async (database) => {
      console.log(await createKey(database, { name, scope, corpora: corpus ?? null }));
      say("Keep it now: only its hash is stored.");
    }),
  );

keysCommand.command("list").action(() =>
  withDatabase(async (database) => {
    for (const { name, scope, corpora } of await readKeys(database))
      console.log(printable(`${name}: ${scope}, ${corpora?.join(", ") ?? "all corpora"}`));
  }),
);

keysCommand
  .command("revoke")
  .argument("<name>")
  .action((name: string) => withDatabase((database) => revokeKey(database, name)));
