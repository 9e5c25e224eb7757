// The report of 331 activities and 5,000 states, copied out of its folder.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertApart, copyAlone, drawnPages, launch, showMap, withReport } from "./open.js";

const browser = await launch();
after(() => browser.close());

test("every page is on the map with its picture, and any state can be found", () =>
  withReport(browser, copyAlone(process.env.LARGE), async (page) => {
    for (const grouped of [false, true]) {
      await page.getByLabel("Group by activity").setChecked(grouped);
      const pages = await drawnPages(page);
      assert.equal(pages.filter(({ pictured, box }) => pictured && box.w > 6).length, 331);
      assertApart(pages);
    }
    await showMap(page);
    const { id, box } = (await drawnPages(page)).at(-1);
    await page.locator(".canvas").hover({ position: { x: box.x1 + box.w / 2, y: box.y1 + box.h / 2 } });
    assert.equal(`activity:app.${await page.locator(".hovered:has(img)").textContent()}`, id);

    await page.getByLabel("Search the map").fill("count 4999");
    await page.keyboard.press("Enter");
    assert.match(await page.locator(".panel code").textContent(), /--state 4999$/);
    assert.equal(await page.locator(".finding .length").textContent(), "5,000 steps");
    assert((await page.locator("#report *").count()) < 1500, "what is folded is not built");
  }));
