import { SingleBar } from "cli-progress";
import { SpangraphError } from "../SpangraphError.ts";

/** Users' text may hold escape sequences, which a terminal would obey. */
export const printable = (text: string) => text.replace(/[^\P{Cc}\n]/gu, "\ufffd");

/** For the person at the terminal. Standard output is kept for results. */
export function say(message: string): void {
  console.error(printable(message));
}

export function reportError(error: unknown): void {
  if (error instanceof SpangraphError) say(`${error.code}: ${error.message}`);
  else console.error(error);
}

/** Reports a failure that the command carries on from, and makes its exit status 1. */
export function reportFailure(error: unknown): void {
  reportError(error);
  process.exitCode = 1;
}

/** Fires at the first Ctrl-C or SIGTERM, so that a command can stop cleanly. A second one ends the process. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  let first = 0;
  function interrupt(): void {
    first ||= Date.now();
    // npm passes on the Ctrl-C that the terminal has already sent.
    if (Date.now() - first > 500) process.exit(130);
    controller.abort();
  }
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  if (process.env.npm_command) {
    // npm passes a SIGTERM only to the shell between it and this process, which just dies.
    const shell = process.ppid;
    setInterval(() => process.ppid !== shell && controller.abort(), 500).unref();
  }
  return controller.signal;
}

export function duration(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole < 90) return `${whole} s`;
  const minutes = Math.round(whole / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export interface ProgressBar {
  update(done: number, total: number, detail: string): void;
  /** Ends the line. A later update starts a new bar. */
  stop(): void;
}

/** Redrawn in a terminal; in a log, a line every ten seconds. */
export function progressBar(): ProgressBar {
  let bar: SingleBar | undefined;
  return {
    update(done, total, detail) {
      if (!bar) {
        const format = "{bar} {percentage}% {detail}";
        bar = new SingleBar({
          format,
          barsize: 20,
          noTTYOutput: true,
          notTTYSchedule: 10_000,
          linewrap: true,
        });
        bar.start(total, done, { detail });
      }
      bar.setTotal(total);
      bar.update(done, { detail });
    },
    stop() {
      bar?.stop();
      bar = undefined;
    },
  };
}
