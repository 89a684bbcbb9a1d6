// Runs the baselines, each in a process of its own. They are installed under bench/ when first needed.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const install = (command: string, ...words: string[]) =>
  execFileSync(command, words, { cwd: here("baselines"), stdio: "inherit" });

function findPython(): string {
  if (process.env.BENCH_PYTHON) return process.env.BENCH_PYTHON;
  const python = here(".venv/bin/python");
  if (!existsSync(python)) install("python3", "-m", "venv", here(".venv"));
  install(python, "-m", "pip", "install", "-q", "-r", "requirements.txt");
  return python;
}

function findNode(): string {
  if (!existsSync(here("baselines/node_modules")))
    install("npm", "install", "--ignore-scripts", "--no-package-lock");
  return process.execPath;
}

let python: string | undefined;

/** Gives a script in `baselines/` its job as JSON, and returns the JSON that it prints. */
export function runPeer(script: string, job: object) {
  const isPython = script.endsWith(".py");
  if (isPython) python ??= findPython();
  const program = isPython ? python! : findNode();
  const input = JSON.stringify(job);
  return JSON.parse(
    execFileSync(program, [here(`baselines/${script}`)], { input, encoding: "utf8", stdio: "pipe" }),
  );
}
