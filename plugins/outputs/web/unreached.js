// What the app's package promised and the run never reached.

import { counted, el, fold, number, section, shortList } from "./dom.js";

/** @type {Record<Cause, { title: string, hint: string }>} */
export const CAUSES = {
  finding: { title: "A finding is in the way", hint: "The step that should open the page raised a finding." },
  blocked: { title: "The profile blocks the way", hint: "The widget showed, but the profile forbids touching it." },
  untried: {
    title: "The way was in sight",
    hint: "The widget showed, but was not tried or left the app. A longer run may get there.",
  },
  elsewhere: {
    title: "The way led elsewhere",
    hint: "The widget was tried. The page may need certain data, input or a network.",
  },
  hidden: { title: "The widget never showed", hint: "Its page was reached, but no recorded screen has the widget." },
  behind: { title: "Behind another such page", hint: "Only pages that were not reached are known to lead there." },
  outside: { title: "Opened from outside", hint: "Only a link or another app is known to lead there." },
  unknown: { title: "No known way", hint: "The analysis of the package found no widget that leads there." },
};

/** @param {Unreached} page */
function unreachedRow(page) {
  const name = el("span", { title: page.id }, el("bdi", {}, page.name), " ", el("small", {}, page.kind));
  return [name, page.finding ? el("a", { href: `#finding-${page.finding}` }, page.note) : el("span", {}, page.note)];
}

/** @param {Data} data */
export function unreachedSection({ unreached, diagnostics }) {
  if (unreached.length + diagnostics.length === 0) return false;
  const groups = [...Map.groupBy(unreached, (page) => page.cause)].map(([cause, pages]) => {
    const { title, hint } = CAUSES[cause];
    const heading = el("h3", {}, `${title} · ${number(pages.length)}`, el("small", {}, hint));
    return el(
      "div",
      { class: "card" },
      heading,
      shortList(pages, 8, unreachedRow, { id: `cause-${cause}`, class: "rows promised" }),
    );
  });
  const unread = `${counted(diagnostics.length, "part")} of the package could not be analysed`;
  return section(
    "unreached",
    "Never reached",
    el("p", {}, `The app’s package promises ${counted(unreached.length, "page")} that the run did not see.`),
    ...groups,
    diagnostics.length > 0 &&
      fold({ id: "diagnostics", class: "card" }, [unread], () => [
        shortList(diagnostics, 50, (line) => [line], { id: "unread", class: "rows" }),
      ]),
  );
}
