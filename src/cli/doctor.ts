import { Command } from "commander";
import { chooseDevice, probe, REMEDIES } from "../tensor/chooseDevice.ts";
import { DEVICES } from "../tensor/session.ts";
import { printable } from "./terminal.ts";
import { withDatabase } from "./withService.ts";

export const doctorCommand = new Command("doctor")
  .description("say which devices and which database work, and what the others need")
  .action(async () => {
    for (const device of DEVICES) {
      const finding = await probe(device).then(
        (time) => `works (${time.toFixed(1)} ms for a test product)`,
        () => `does not work; ${REMEDIES[device]}`,
      );
      console.log(`${device}: ${finding}`);
    }
    console.log(`--device auto takes ${await chooseDevice("auto")}`);
    await withDatabase(async (_, local) =>
      console.log(`Neo4j: works (${local ? "run by Spangraph" : "at NEO4J_URI"})`),
    ).catch((error: Error) => {
      console.log(printable(`Neo4j: ${error.message}`));
      process.exitCode = 1;
    });
  });
