// Draws a whole report from its data, wherever that came from.

import { coverageSection } from "./coverage.js";
import { el, fill, number } from "./dom.js";
import { findingsSection } from "./findings.js";
import { MapSection } from "./map/section.js";
import { overview, verdictOf } from "./overview.js";
import { Run } from "./run.js";
import { themeButton } from "./theme.js";
import { unreachedSection } from "./unreached.js";

/**
 * @param {Data} data
 * @param {HTMLElement} main
 */
function masthead({ summary, findings, unreached }, main) {
  /** @type {Record<string, number | undefined>} */
  const counts = { findings: findings.length, map: summary.pages, unreached: unreached.length };
  const links = [...main.querySelectorAll("section")].map(({ id, firstElementChild: title }) => {
    const count = counts[id];
    return el("a", { href: `#${id}` }, title?.textContent, count !== undefined && el("small", {}, number(count)));
  });
  const app = [el("b", {}, "Seedwalk"), el("bdi", {}, summary.package), el("small", {}, summary.version)];
  return el("header", {}, el("a", { class: "app", href: "#top" }, ...app), el("nav", {}, ...links), themeButton());
}

/** Unfolds what the address points to, such as a finding. */
function followAddress() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
  target?.scrollIntoView();
}

/**
 * Replaces the content of `root`, which is in the document.
 * @param {HTMLElement} root
 * @param {Data} data
 * @param {import("./run.js").Place} place
 * @returns {() => void} releases the drawing; call it before drawing newer data
 */
export function renderReport(root, data, place) {
  const run = new Run(data, place);
  const drawing = new AbortController();
  const main = el("main", {}, overview(data), findingsSection(run));
  root.replaceChildren(main);
  if (data.pages.length > 0) new MapSection(main, run, drawing.signal);
  fill(main, {}, [coverageSection(data), unreachedSection(data)]);
  root.prepend(masthead(data, main));

  document.title = `${verdictOf(data).title} · ${data.summary.package} · Seedwalk`;
  addEventListener("hashchange", followAddress, { signal: drawing.signal });
  followAddress();
  return () => drawing.abort();
}
