import { execSync } from "node:child_process";
import { chromium } from "playwright-core";
import { afterAll } from "vitest";

/** A page in the system's Chromium, or the one at CHROME_PATH, until the end of the test file. */
export async function openPage() {
  const executablePath =
    process.env.CHROME_PATH ??
    execSync("command -v chromium chromium-browser google-chrome || true", {
      encoding: "utf8",
      shell: "bash",
    }).split("\n")[0];
  const browser = await chromium.launch(executablePath ? { executablePath } : { channel: "chrome" });
  afterAll(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1360, height: 800 } });
  page.setDefaultTimeout(60_000);
  return page;
}
