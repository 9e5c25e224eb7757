// The live page, during a run of an app whose texts are markup. tests/e2e starts the run, and names it in ADDRESS.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";
import axe from "axe-core";
import { drawnPages, launch, onMap } from "./open.js";

const { ADDRESS } = process.env;
const MARKUP = "</script><img src=x onerror='window.hacked=1'>";
const browser = await launch();
after(() => browser.close());

const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
const faults = [];
page.on("pageerror", (error) => faults.push(error.stack));
page.on("request", (request) => request.url().startsWith(ADDRESS) || faults.push(request.url()));
page.setDefaultTimeout(120_000);
await page.goto(ADDRESS);

const pageCount = () => onMap(page, (cy) => cy.nodes(".page").length);
const growsPast = (count) =>
  page.waitForFunction((count) => document.querySelector(".canvas")?._cyreg.cy.nodes(".page").length > count, count);

test("it grows without losing the reader's place", async () => {
  await growsPast(0);
  await page.locator("#package-toy > summary").click();
  await page.getByLabel("Search the map").fill("onerror");
  await page.keyboard.press("Enter");
  await page.getByLabel("Zoom in").click();
  await page.evaluate(() => {
    document.getElementById("map").scrollIntoView();
    document.querySelector("#package-toy > summary").focus({ preventScroll: true });
  });
  const place = async () => ({
    view: await onMap(page, (cy) => [cy.zoom(), ...Object.values(cy.$(".chosen").renderedPosition()).map(Math.round)]),
    title: await page.locator(".panel h3").textContent(),
    query: await page.getByLabel("Search the map").inputValue(),
    focus: await page.locator("#package-toy[open] > summary:focus").count(),
  });
  const top = async () => (await page.locator("#map").boundingBox()).y;
  const [before, topBefore] = [await place(), await top()];
  assert.equal(before.focus, 1);
  await growsPast(await pageCount());
  await page.locator(".finding").waitFor();
  assert.deepEqual(await place(), before);
  // Browsers scroll by whole pixels, while what grows above the map need not.
  assert(Math.abs((await top()) - topBefore) <= 1.5);
  assert((await drawnPages(page)).every(({ pictured }) => pictured));
});

test("it shows the current screen", async () => {
  const first = await page.locator(".current img").getAttribute("src");
  await page.locator(`.current img:not([src="${first}"])`).waitFor();
  await page.locator(".current .caption", { hasText: MARKUP }).waitFor();
  assert.match(await page.locator(".doing").textContent(), /^Exploring: steps \d+/);
});

test("a state that is picked or typed is reproduced", async () => {
  await page.getByRole("button", { name: "Reproduce it" }).click();
  await page.getByText("Reached state 0").waitFor();
  await page.getByLabel("State’s number").fill("2");
  await page.keyboard.press("Enter");
  await page.getByText("Reached state 2").waitFor();
  const steps = await page.locator(".steps bdi").allTextContents();
  assert.deepEqual(steps, ["Restart the app", `Tap “${MARKUP}”`, `Tap “${MARKUP}”`]);
  await page.locator(".film img").waitFor();
});

test("axe finds nothing wrong, and the app's text stays text", async () => {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run(".dock"));
  assert.deepEqual(
    violations.map(({ id }) => id),
    [],
  );
  assert.equal(await page.locator(".note code").textContent(), MARKUP);
  const injected = await page.locator("img[src=x], [onerror]").count();
  assert.deepEqual([injected, await page.evaluate(() => window.hacked), faults], [0, undefined, []]);
});

test("another site can neither read nor drive it, even with its address", async () => {
  const site = createServer((_, response) => response.end("Another site")).listen(0, "127.0.0.1");
  await once(site, "listening");
  const other = await browser.newPage();
  await other.goto(`http://127.0.0.1:${site.address().port}/`);
  site.close().closeAllConnections();
  const picture = (await (await fetch(`${ADDRESS}data`)).json()).pages[0].screenshot;
  const attempt = async ([address, picture]) => {
    const image = Object.assign(new Image(), { src: address + picture });
    const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { src: address }));
    await new Promise((resolve) => frame.addEventListener("load", resolve));
    const asked = [fetch(`${address}data`), fetch(`${address}states/1`, { method: "POST", mode: "no-cors" })];
    return (await Promise.allSettled([image.decode(), ...asked])).map(({ status }) => status);
  };
  assert.deepEqual(await other.evaluate(attempt, [ADDRESS, picture]), Array(3).fill("rejected"));
  assert.equal(await other.frames()[1].locator("#report").count(), 0);
  assert.equal((await (await fetch(`${ADDRESS}now`)).json()).trip.state, 2);
});
