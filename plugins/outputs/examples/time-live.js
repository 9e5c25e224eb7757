// Times runs of each app named on the command line, alone and with the live page open in headless Chromium.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { launch } from "../tests/outputs/browser/open.js";

const { SEEDWALK = "seedwalk", STEPS = "2000", TRIES = "3" } = process.env;
const browser = await launch();

/** The seconds spent exploring. Both runs take the same steps. */
async function explore(app, watched) {
  const out = mkdtempSync(join(tmpdir(), "seedwalk-live-"));
  const flags = ["--steps", STEPS, "--set", "confirm.enabled=false", "--out", out, ...(watched ? ["--serve"] : [])];
  const run = spawn(SEEDWALK, ["explore", app, ...flags], { stdio: ["ignore", "ignore", "pipe"] });
  const [ended, page] = [once(run, "exit"), await browser.newPage({ viewport: { width: 1440, height: 900 } })];
  for await (const line of createInterface(run.stderr)) {
    if (line.startsWith("Live page: ")) await page.goto(line.split(" ").at(-1));
    if (line.startsWith("Serving until")) run.kill("SIGINT");
  }
  await Promise.all([ended, page.close()]);
  const { seconds } = JSON.parse(readFileSync(join(out, "summary.json"), "utf8"));
  rmSync(out, { recursive: true });
  return seconds.explore;
}

console.log("|App|Alone|Watched|\n|-|-|-|");
for (const app of process.argv.slice(2)) {
  const times = [[], []];
  for (let turn = 0; turn < 2 * Number(TRIES); turn++) times[turn % 2].push(await explore(app, turn % 2 === 1));
  const medians = times.map((column) => column.sort((a, b) => a - b)[Math.floor(column.length / 2)]);
  console.log(`|${basename(app)}|${medians.map((median) => `${median.toFixed(1)} s`).join("|")}|`);
}
await browser.close();
