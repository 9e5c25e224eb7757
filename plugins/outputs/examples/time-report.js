// Times how long each report named on the command line takes to open in headless Chromium.

import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { launch } from "../tests/outputs/browser/open.js";

const TRIES = 5;

/** Milliseconds from the start of navigation until the page is drawn, and until the map is too, with all its pictures. */
async function untilDrawn() {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  while (!document.querySelector("header")) await frame();
  await frame();
  const page = performance.now();
  const { cy } = document.querySelector(".canvas")._cyreg;
  const loaded = (node) => cy.renderer().imageCache?.[node.data("picture")]?.image.complete;
  while (!cy.nodes("[picture]").every(loaded) || cy.renderer().requestedFrame) await frame();
  await frame();
  return [page, performance.now()];
}

const browser = await launch();
console.log("|Report|Size|Page drawn|Map drawn|\n|-|-|-|-|");
for (const file of process.argv.slice(2)) {
  const times = [];
  while (times.length < TRIES) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(`${pathToFileURL(file)}#map`, { waitUntil: "commit" });
    times.push(await page.evaluate(untilDrawn));
    await page.close();
  }
  const median = (column) => times.map((row) => row[column]).sort((a, b) => a - b)[Math.floor(TRIES / 2)];
  const seconds = [0, 1].map((column) => `${(median(column) / 1000).toFixed(2)} s`);
  console.log(`|${file}|${(statSync(file).size / 1e6).toFixed(1)} MB|${seconds.join("|")}|`);
}
await browser.close();
