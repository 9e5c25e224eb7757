// Draws a whole report from its data, wherever that came from.

import { coverageSection } from "./coverage.js";
import { el, number } from "./dom.js";
import { Findings } from "./findings.js";
import { MapSection } from "./map/section.js";
import { overview, verdictOf } from "./overview.js";
import { arrange, hasSelection, keepingPlace } from "./place.js";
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
  const name = [el("b", {}, "Seedwalk"), el("bdi", {}, summary.package), el("small", {}, summary.version)];
  const app = el("a", { class: "app", href: "#top" }, ...name);
  return el("header", { id: "masthead" }, app, el("nav", {}, ...links), themeButton());
}

/** Unfolds what the address points to, such as a finding. */
function followAddress() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
  target?.scrollIntoView();
}

/**
 * A part drawn anew, unless the reader is selecting text in the one that is there.
 * @param {HTMLElement | false} part
 */
function unlessSelected(part) {
  const old = part && document.getElementById(part.id);
  return old && hasSelection(old) ? old : part;
}

export class ReportView {
  #root = /** @type {HTMLElement} */ (document.getElementById("report"));
  #main = el("main");
  #findings = new Findings();
  #map = new MapSection();

  /**
   * Draws the data in place of any earlier one.
   * @param {Data} data
   * @param {import("./run.js").Place} place
   */
  show(data, place) {
    const [run, isFirst] = [new Run(data, place), !this.#main.isConnected];
    keepingPlace(() => {
      const hasMap = data.pages.length > 0;
      const top = unlessSelected(overview(run));
      const rest = [unlessSelected(coverageSection(data)), unlessSelected(unreachedSection(data))];
      arrange(this.#main, [top, this.#findings.show(run), hasMap && this.#map.element, ...rest]);
      arrange(this.#root, [masthead(data, this.#main), this.#main]);
      if (hasMap) this.#map.show(run);
    });
    document.title = `${verdictOf(run).title} · ${data.summary.package} · Seedwalk`;
    if (isFirst) {
      addEventListener("hashchange", followAddress);
      followAddress();
    }
    return run;
  }
}
