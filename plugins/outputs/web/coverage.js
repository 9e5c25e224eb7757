// Coverage over time, and by package and class.

import { chart } from "./chart.js";
import { bar, el, fold, number, percent, section, shortList } from "./dom.js";

/** @typedef {{ name: string, covered: number, total: number }} Tally */

/** @param {Tally} tally */
function tallyRow({ name, covered, total }) {
  const count = el("small", {}, `${number(covered)} of ${number(total)}`);
  return [el("bdi", {}, name), count, bar(covered, total), el("b", {}, percent(covered, total))];
}

/**
 * The most methods missed come first: that is where the most is left to test.
 * @param {Tally} a
 * @param {Tally} b
 */
function byMissed(a, b) {
  return b.total - b.covered - (a.total - a.covered);
}

/** @param {Tally & { missed: string[], id: string }} tally */
function classRow(tally) {
  const methods = () => el("p", { class: "missed" }, "Never ran: ", el("code", {}, tally.missed.join(", ")));
  return [
    tally.missed.length
      ? fold({ id: tally.id }, tallyRow(tally), () => [methods()])
      : el("div", {}, ...tallyRow(tally)),
  ];
}

/** @param {Data["packages"]} packages */
function packageTable(packages) {
  const tallies = Object.entries(packages).map(([name, byName]) => {
    const id = `package-${encodeURIComponent(name)}`;
    const classes = Object.entries(byName).map(([name, of]) => {
      return { id: `${id}/${encodeURIComponent(name)}`, name, ...of, total: of.covered + of.missed.length };
    });
    const sum = (/** @type {"covered" | "total"} */ key) => classes.reduce((all, tally) => all + tally[key], 0);
    return { id, name: name || "(no package)", covered: sum("covered"), total: sum("total"), classes };
  });
  const packageRow = (/** @type {(typeof tallies)[number]} */ tally) => [
    fold({ id: tally.id }, tallyRow(tally), () => [
      shortList(tally.classes.sort(byMissed), 20, classRow, { id: `in-${tally.id}`, class: "tallies" }),
    ]),
  ];
  const heading = el("h3", {}, "Methods by package and class", el("small", {}, "most methods missed first"));
  const renamed = tallies.filter(({ name }) => name.length <= 2).length > tallies.length / 2;
  const hint = [
    "These names look obfuscated. Explore with ",
    el("code", {}, "--mapping mapping.txt"),
    " for your own.",
  ];
  const list = shortList(tallies.sort(byMissed), 12, packageRow, { id: "packages", class: "tallies" });
  return el("div", { class: "card" }, heading, renamed && el("p", { class: "note" }, ...hint), list);
}

/** @param {Data} data */
export function coverageSection({ summary: { progress, methods }, packages }) {
  if (progress.length === 0) return false;
  const charts = el(
    "div",
    { class: "charts" },
    chart("Pages by step", progress, (row) => row.pages),
    methods && chart("Methods by step", progress, (row) => row.methods ?? 0),
  );
  const table = methods ? packageTable(packages) : el("p", {}, "This device cannot tell which methods ran.");
  return section("coverage", "Coverage", charts, table);
}
