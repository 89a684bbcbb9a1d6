import { Option } from "commander";
import type { Logger } from "pino";
import { SpangraphError } from "../SpangraphError.ts";

export const logLevelOption = new Option(
  "--log-level <level>",
  "JSON lines on standard error (default: warn in a terminal, or else info)",
)
  .choices(["debug", "info", "warn", "error", "silent"])
  .env("SPANGRAPH_LOG_LEVEL");

/** An error is logged by its code and message alone. */
export async function openLog(
  level = process.stderr.isTTY ? "warn" : "info",
): Promise<{ log: Logger; onError(error: unknown): void }> {
  const { pino } = await import("pino");
  const log = pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    process.stderr,
  );
  function onError(error: unknown): void {
    const { code, name, message } = error as NodeJS.ErrnoException;
    log[error instanceof SpangraphError ? "warn" : "error"]({ code: code ?? name }, message);
  }
  return { log, onError };
}
