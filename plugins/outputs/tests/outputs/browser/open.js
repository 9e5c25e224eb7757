// Opens reports in headless Chromium: the one that CHROMIUM names, or else the one on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-quic", "--disable-gpu"] });
}

/** A folder inside `folder` that holds nothing but a copy of its report. */
export function copyAlone(folder) {
  const elsewhere = mkdtempSync(join(folder, "elsewhere"));
  copyFileSync(join(folder, "report.html"), join(elsewhere, "report.html"));
  return elsewhere;
}

/** Calls `use` with the report in `folder`, and fails if the page has an error or asks for anything outside it. */
export async function withReport(browser, folder, use, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const home = pathToFileURL(`${folder}/`).href;
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (line) => line.text().includes("ERR_FILE_NOT_FOUND") || faults.push(line.text()));
  page.on(
    "request",
    (request) => request.url().startsWith(home) || request.url().startsWith("blob:") || faults.push(request.url()),
  );
  try {
    await page.goto(`${home}report.html`);
    await page.locator("header").waitFor();
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

/** Scrolls to the map, and lets the page take that in. */
export async function showMap(page) {
  await page.locator(".canvas").scrollIntoViewIfNeeded();
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

/** Calls `read` in the page with the map's Cytoscape.js instance. */
export async function onMap(page, read) {
  const cy = await page.evaluateHandle(() => document.querySelector(".canvas")._cyreg.cy);
  return cy.evaluate(read);
}

/** The pages on the map, each with its box on screen and whether its picture can be decoded. */
export function drawnPages(page) {
  return onMap(page, (cy) => {
    const describe = async (node) => {
      const image = Object.assign(new Image(), { src: node.data("picture") ?? "" });
      await image.decode().catch(() => {});
      const box = node.renderedBoundingBox({ includeLabels: false });
      return { id: node.data("page"), box, pictured: image.naturalWidth > 0, faded: node.hasClass("faded") };
    };
    return Promise.all(cy.nodes(".page").map(describe));
  });
}

export function assertApart(pages) {
  for (const [index, { id, box: a }] of pages.entries()) {
    const over = pages.slice(0, index).find(({ box: b }) => a.x1 < b.x2 && b.x1 < a.x2 && a.y1 < b.y2 && b.y1 < a.y2);
    assert.equal(over, undefined, `it overlaps ${id}`);
  }
}

/** Opens every fold and long list, including those that others reveal. */
export async function unfoldAll(page) {
  const unfold = async () => {
    const closed = [...document.querySelectorAll("details:not([open]) > summary, .more > button, .earlier > button")];
    for (const control of closed) control.click();
    await new Promise((resolve) => setTimeout(resolve, 20));
    return closed.length;
  };
  while (await page.evaluate(unfold));
}
