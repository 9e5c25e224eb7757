// The report as a reader uses it. html.rs writes the runs, and names their folders in the environment.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { assertApart, copyAlone, drawnPages, launch, onMap, showMap, unfoldAll, withReport } from "./open.js";

const { NOTES, PHONE, CLEAN, FAILED, HOSTILE_RUN, HOSTILE } = process.env;
const browser = await launch();
after(() => browser.close());

const check = (name, folder, use, options) => test(name, () => withReport(browser, folder, use, options));
const texts = (page, selector) => page.locator(selector).allTextContents();
const title = async (page) => (await texts(page, ".panel h3"))[0];

check("the verdict and the confirmed finding come first", NOTES, async (page) => {
  assert.deepEqual(await texts(page, "h1, h2"), [
    "1 confirmed finding",
    "Findings",
    "Map",
    "Coverage",
    "Never reached",
  ]);
  assert.deepEqual(await texts(page, ".finding .badge"), ["confirmed", "flaky", "host limit"]);
  const steps = await texts(page, "#finding-f1 .caption bdi");
  assert.deepEqual(steps, ["Tap “Add”", "Type “Tea” into title", "Tap “Statistics”"]);
  assert.deepEqual(await texts(page, "#finding-f1 .trace .own"), ["\tat app.Editor.average(Editor.java:12)\n"]);
  const loopers = async () => (await page.locator("#finding-f1 pre").innerText()).match(/Looper.loop/g).length;
  assert.equal(await loopers(), 2);
  await page.getByText("Show 3 more frames").click();
  assert.equal(await loopers(), 5);
  assert.deepEqual(await texts(page, "#finding-f1 code"), [`seedwalk replay '${NOTES}' --finding f1`]);

  // The last step's button is the second of 15 rows.
  const [shot, marker] = await Promise.all(
    [".shot", ".marker"].map((part) => page.locator(`#finding-f1 ${part}`).last().boundingBox()),
  );
  assert(Math.abs(marker.y - shot.y - shot.height / 15) < 1 && Math.abs(marker.height - shot.height / 15) < 1);
});

check("a finding that leaves the app running ends on its screen, with the culprit marked", NOTES, async (page) => {
  assert.deepEqual(await texts(page, "#finding-f0 .caption bdi"), ["Tap “Add”", "See the result"]);
  assert.deepEqual(await texts(page, "#finding-f0 .heading small"), ["crash · Editor"]);
  assert.equal(await page.locator("#finding-f0 .marker:visible").count(), 2);
});

check("a picture of another screen of the state is not marked as the step's", CLEAN, async (page) => {
  await page.getByLabel("Search the map").fill("#1");
  await page.keyboard.press("Enter");
  await page.getByText("1. Tap “New”").click();
  assert.deepEqual(await texts(page, ".viewer .shot"), ["No picture"]);
});

check("a long finding from a phone has pictures, and says what is uncertain about it", PHONE, async (page) => {
  const text = (await texts(page, "#finding-f1 .body > p")).join(" ");
  assert.match(text, /Not replayed from a fresh install: the app kept.*seedwalk report .* --confirm --device adb/);
  assert.equal(await page.locator("#finding-f1 .shot img[src^='data:image/jpeg']").count(), 3);
  assert.deepEqual(await texts(page, ".note code"), ["api.example.com"]);
  assert.equal((await texts(page, ".pages bdi")).at(-1), "“Credits” dialog");
});

check("limits of the device are no findings against the app", CLEAN, async (page) => {
  assert.deepEqual(await texts(page, "h1"), ["Nothing wrong found"]);
});

check("a run that tested nothing says so", FAILED, async (page) => {
  assert.deepEqual(await texts(page, "h1, h2, .verdict pre"), ["Could not test the app", "No launcher activity"]);
});

check("copied alone, it keeps its pictures", copyAlone(NOTES), async (page) => {
  assert.deepEqual(
    (await drawnPages(page)).map((drawn) => drawn.pictured),
    Array(5).fill(true),
  );
  const width = (image) => image.decode().then(() => image.naturalWidth);
  for (const step of [0, 1, 2]) assert.equal(await page.locator("#finding-f1 img").nth(step).evaluate(width), 360);
});

check("a click on the map shows the page's states, widgets and way", NOTES, async (page) => {
  // In a window that shows the whole page, folding a finding moves the map without any scrolling.
  await page.setViewportSize({ width: 1280, height: 2400 });
  await showMap(page);
  await page.locator(".canvas").click({ position: { x: 5, y: 5 } });
  await page.locator("#finding-f1 summary").click();
  await showMap(page);
  const { box } = (await drawnPages(page)).find(({ id }) => id === "activity:app.Editor");
  await page.locator(".canvas").click({ position: { x: box.x1 + box.w / 2, y: box.y1 + box.h / 2 } });
  assert.equal(await title(page), "Editor");
  assert.deepEqual(await texts(page, ".widget bdi"), ["title", "Statistics"]);
  await page.getByLabel("State").selectOption("2");
  assert.deepEqual(await texts(page, ".facts .link"), ["1. Tap “Add”", "2. Type “Tea” into title"]);
  assert.match((await texts(page, ".panel code"))[0], /--state 2$/);
});

check("search finds pages by name, widget and state", NOTES, async (page) => {
  const found = async (query) => {
    await page.getByLabel("Search the map").fill(query);
    return texts(page, ".pages bdi");
  };
  assert.deepEqual(await found("settings"), ["Settings", "About", "Main options menu"]);
  assert.deepEqual(await found("#2"), ["Editor"]);
  assert.deepEqual(await found("credits"), ["About"]);
  assert.deepEqual(await found("nowhere"), []);
  assert.deepEqual(await found("EGGS"), ["Main"]);
  assert.equal((await drawnPages(page)).filter(({ faded }) => faded).length, 4);
});

check("the map groups by activity and adds what was never reached", NOTES, async (page) => {
  await page.getByLabel("Pages never reached").check();
  assert.equal(await onMap(page, (cy) => cy.edges(".promised").length), 6);
  assertApart(await drawnPages(page));
  await page.getByLabel("Pages never reached").uncheck();
  await page.getByLabel("Group by activity").check();
  const groups = await onMap(page, (cy) =>
    cy.nodes(".group").map((group) => [group.data("label"), group.children().length]),
  );
  assert.deepEqual(Object.fromEntries(groups), { Main: 2, Editor: 1, Settings: 2 });
});

check("the keyboard walks the map, zooms it and turns the pictures", NOTES, async (page) => {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.getByLabel("Pages never reached").focus();
  await press("Tab", "ArrowDown");
  assert.equal(await title(page), "Main");
  await press("ArrowDown", "ArrowDown", "ArrowDown");
  assert.equal(await title(page), "About");
  const zoom = await onMap(page, (cy) => cy.zoom());
  await press("+");
  assert((await onMap(page, (cy) => cy.zoom())) > zoom);
  await press("Enter", "Tab", "Enter", "ArrowLeft");
  assert.deepEqual(await texts(page, ".viewer p"), ["3 of 4 Tap “About”"]);
  await press("Escape", "Escape");
  assert.equal(await title(page), "5 pages");
});

check("the wheel scrolls the page until the map is clicked", NOTES, async (page) => {
  const turnWheel = async () => {
    const before = await onMap(page, (cy) => cy.zoom());
    await page
      .locator(".canvas canvas")
      .first()
      .dispatchEvent("wheel", { deltaY: -100, ...(await middle()) });
    return (await onMap(page, (cy) => cy.zoom())) > before;
  };
  const middle = async () => {
    const { x, y, width, height } = await page.locator(".canvas").boundingBox();
    return { clientX: x + width / 2, clientY: y + height / 2 };
  };
  assert.equal(await turnWheel(), false);
  await page.locator(".canvas").click({ position: { x: 5, y: 5 } });
  // Cytoscape.js ignores the wheel for a moment after the page has scrolled.
  await page.waitForTimeout(500);
  assert.equal(await turnWheel(), true);
});

check("coverage is told by package and class, and each missed page has its reason", NOTES, async (page) => {
  await unfoldAll(page);
  const rows = await texts(page, ".tallies bdi, .tallies b, .missed code");
  assert.deepEqual(rows.join(" "), "app 66% Main 50% $1.run Editor 100% app.db 0% Store 0% wipe");
  assert.deepEqual(await texts(page, ".promised li"), [
    "Statistics activityThe widget stats on Editor raised ArithmeticException: divide by zero",
    "Wipe activityThe widget wipe on Settings should lead there.",
    "Help activityThe widget help on Main should lead there.",
    "Login activityThe widget sync on Main stayed on that page.",
    "Admin activityThe widget admin on Main should lead there.",
    "Reset activityIt opens from Login.",
    "Unused activity",
  ]);
  assert.match(
    (await texts(page, "#unreached h3")).join(),
    /finding.*blocks.*in sight.*elsewhere.*never showed.*Behind.*No known/,
  );
});

check(
  "axe finds nothing wrong, in dark or light",
  NOTES,
  async (page) => {
    await page.locator(".pages button").nth(1).click();
    await unfoldAll(page);
    await page.evaluate(axe.source);
    const look = async () => {
      const { violations } = await window.axe.run();
      const faults = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
      const ink = document.querySelector(".canvas")._cyreg.cy.nodes()[0].style("color");
      return [getComputedStyle(document.body).backgroundColor, ink, ...faults];
    };
    assert.deepEqual(await page.evaluate(look), ["rgb(16, 20, 19)", "rgb(230,235,233)"]);
    await page.getByLabel("Switch between light and dark").click();
    assert.deepEqual(await page.evaluate(look), ["rgb(246, 247, 246)", "rgb(24,33,30)"]);
  },
  { colorScheme: "dark" },
);

// Without the page's own security policy, so that this tests the first defence and not the second.
check(
  "an app's text stays text",
  HOSTILE_RUN,
  async (page) => {
    const hostile = JSON.parse(HOSTILE);
    await page.getByLabel("Group by activity").check();
    await unfoldAll(page);
    assert.deepEqual((await texts(page, ".finding .message")).slice(1), hostile);
    for (const [index, text] of hostile.entries()) {
      await page
        .locator(".pages button")
        .nth(index + 1)
        .dispatchEvent("click");
      assert.deepEqual(await texts(page, ".panel h3, .widget bdi"), [text, text]);
      await page.keyboard.press("Escape");
    }
    const injected = await page.locator("#report :is(script, img[src=x], [onerror], a[href^=javascript])").count();
    assert.deepEqual([injected, await page.evaluate(() => window.hacked)], [0, undefined]);
  },
  { bypassCSP: true },
);
