import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { inject, onTestFinished } from "vitest";

/** Starts the built command line. It is killed if it outlives the test. */
export function start(args, { env, cwd, input = "" } = {}) {
  const variables = { ...process.env, NEO4J_URI: "", SPANGRAPH_HOME: inject("home"), ...env };
  const child = spawn(process.execPath, [resolve("dist/cli/main.js"), ...args], { env: variables, cwd });
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.end(input);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const finished = once(child, "close").then(([status]) => ({ status, ...output }));

  async function printed(pattern) {
    while (!pattern.test(output.stdout)) {
      const ended = await Promise.race([finished, once(child.stdout, "data").then(() => undefined)]);
      if (ended) throw new Error(`It ended without printing ${pattern}: ${ended.stderr}`);
    }
    return pattern.exec(output.stdout)[0];
  }
  return { child, finished, printed };
}

export const spangraph = (args, options) => start(args, options).finished;
export const lastLine = (text) => text.trim().split("\n").at(-1);
