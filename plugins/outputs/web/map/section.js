// The map with its controls, and the panel that lists pages or describes one.

import { button, counted, el, section, shortList } from "../dom.js";
import { MapCanvas } from "./canvas.js";
import { pageDetails } from "./details.js";
import { searchPages } from "./search.js";

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_STEP = 1.5;
/** More links than this tangle the map, so it starts with one link to each page. */
const FEW_LINKS = 30;
const HELP = "Click the map to zoom with the wheel. Arrow keys go from page to page, Enter to the details; + − 0 zoom.";

/**
 * Differs between two drawings of a run if the map does.
 * @param {import("../run.js").Run} run
 */
function outline({ data: { pages, findings, summary } }) {
  const faults = findings.map(({ page, fails }) => [page, fails]);
  return JSON.stringify([pages.map((page) => page.screenshot), summary.transitions, faults]);
}

export class MapSection {
  /** @type {string | null} */
  #chosen = null;
  #panel = el("div", { class: "panel", role: "group", "aria-label": "Pages" });
  #status = el("span", { class: "unseen", role: "status" });
  #query = el("input", {
    type: "search",
    placeholder: "Search pages and widgets, or a state’s number",
    "aria-label": "Search the map",
    input: () => this.#search(),
    keydown: (/** @type {KeyboardEvent} */ event) =>
      event.key === "Enter" && this.#panel.querySelector("button")?.click(),
  });
  #stage = el("div", {
    class: "canvas",
    tabindex: 0,
    role: "application",
    "aria-label": "Map of the app",
    "aria-describedby": "map-help",
    keydown: (/** @type {KeyboardEvent} */ event) => this.#press(event),
  });
  element = section("map", "Map");
  /** @type {import("./canvas.js").View} */
  #view = { grouped: false, allLinks: false, unreached: false };
  // The first `show` sets these two.
  #run = /** @type {import("../run.js").Run} */ (/** @type {unknown} */ (null));
  #canvas = /** @type {MapCanvas} */ (/** @type {unknown} */ (null));

  /**
   * Draws a run, or more of it. `element` must be in the document, since the drawing needs its size.
   * @param {import("../run.js").Run} run
   */
  show(run) {
    const earlier = this.#run;
    this.#run = run;
    if (!earlier) return this.#build();
    this.#canvas.run = run;
    if (outline(earlier) === outline(run)) return;
    this.#canvas.grow(this.#view, this.#chosen);
    // A page's details stay as they are while the reader has them open.
    if (this.#chosen !== null) return this.#canvas.choose(this.#chosen);
    const { scrollTop } = this.#panel;
    this.#list();
    this.#panel.scrollTop = scrollTop;
  }

  #build() {
    const run = this.#run;
    this.#view.allLinks = !run.place.going && run.data.summary.transitions <= FEW_LINKS;
    const viewport = el("div", { class: "viewport" }, this.#stage, this.#zoomButtons());
    const body = el("div", { class: "map" }, viewport, this.#panel);
    this.element.append(this.#toolbar(), body, this.#legend(), this.#status);

    // The wheel scrolls the page until the reader turns to the map. A pinch comes as the wheel with Ctrl.
    const guardWheel = (/** @type {WheelEvent} */ event) =>
      event.ctrlKey || document.activeElement === this.#stage || event.stopPropagation();
    viewport.addEventListener("wheel", guardWheel, { capture: true, passive: true });
    // Cytoscape.js drops the focus when a press begins.
    this.#stage.addEventListener("pointerup", () => this.#stage.focus({ preventScroll: true }));
    this.#panel.addEventListener("keydown", (event) => event.key === "Escape" && this.#leaveDetails());

    this.#canvas = new MapCanvas(this.#stage, run, (page) => this.#choose(page));
    this.#redraw();
  }

  #toolbar() {
    /** @type {(label: string, option: keyof import("./canvas.js").View) => HTMLElement} */
    const toggle = (label, option) => {
      const change = () => {
        this.#view[option] = !this.#view[option];
        this.#redraw(option !== "allLinks");
      };
      return el("label", {}, el("input", { type: "checkbox", checked: this.#view[option], change }), label);
    };
    return el(
      "div",
      { class: "toolbar" },
      this.#query,
      toggle("Group by activity", "grouped"),
      toggle("All links", "allLinks"),
      this.#run.data.unreached.length > 0 && toggle("Pages never reached", "unreached"),
    );
  }

  #zoomButtons() {
    return el(
      "div",
      { class: "zoom" },
      button("+", () => this.#canvas.zoomBy(ZOOM_STEP), { "aria-label": "Zoom in" }),
      button("−", () => this.#canvas.zoomBy(1 / ZOOM_STEP), { "aria-label": "Zoom out" }),
      button("Fit", () => this.#canvas.fit()),
    );
  }

  #legend() {
    const keys = [el("span", { class: "key start" }, "Start"), el("span", { class: "key faulty" }, "Has a finding")];
    return el("p", { class: "legend" }, ...keys, el("span", { id: "map-help" }, HELP));
  }

  #redraw(refit = true) {
    this.#canvas.draw(this.#view);
    const chosen = this.#chosen;
    if (refit) this.#canvas.fit();
    this.#choose(chosen !== null && this.#canvas.spots.has(chosen) ? chosen : null);
  }

  #search() {
    const matches = this.#choose(null);
    this.#canvas.fit(matches);
  }

  /**
   * Describes a page in the panel, or with `null` lists those that match the search.
   * @param {string | null} id
   * @param {number} [state]
   * @returns {string[]} the pages listed
   */
  #choose(id, state) {
    const page = id === null ? undefined : this.#canvas.spots.get(id)?.page;
    this.#chosen = page ? page.id : null;
    this.#canvas.choose(this.#chosen);
    this.#panel.scrollTop = 0;
    if (!page) return this.#list();
    const back = button("← All pages", () => this.#leaveDetails(), { class: "link" });
    this.#panel.replaceChildren(back, ...pageDetails(this.#run, page, state, (next) => this.#open(next)));
    this.#status.textContent = page.name;
    this.#canvas.highlight(null);
    return [];
  }

  #list() {
    const pages = [...this.#canvas.spots.values()].map((spot) => spot.page);
    const query = this.#query.value.trim();
    /** @type {import("./search.js").Match[]} */
    const matches = query ? searchPages(this.#run, pages, query) : pages.map((page) => ({ page }));
    const row = (/** @type {import("./search.js").Match} */ { page, state, note }) => {
      const open = { type: "button", click: () => this.#open(page.id, state) };
      return [
        el(
          "button",
          open,
          el("bdi", {}, page.name),
          el("small", {}, note ?? (page.title && !page.name.includes(page.title) ? `“${page.title}”` : page.kind)),
        ),
      ];
    };
    const count = query ? counted(matches.length, "match", "matches") : counted(matches.length, "page");
    this.#panel.replaceChildren(el("h3", {}, count), shortList(matches, 100, row, { id: "pages", class: "pages" }));
    this.#status.textContent = query && count;
    const ids = matches.map((match) => match.page.id);
    this.#canvas.highlight(query ? ids : null);
    return ids;
  }

  /**
   * @param {string} page
   * @param {number} [state]
   */
  #open(page, state) {
    this.#choose(page, state);
    this.#canvas.reveal(page);
    this.#panel.querySelector("h3")?.focus({ preventScroll: true });
  }

  #leaveDetails() {
    this.#choose(null);
    this.#stage.focus({ preventScroll: true });
  }

  /** @param {number[]} direction */
  #walk(direction) {
    const next = this.#chosen === null ? this.#run.data.pages[0].id : this.#canvas.neighbour(this.#chosen, direction);
    if (next === undefined) return;
    this.#choose(next);
    this.#canvas.reveal(next);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const direction = ARROWS[event.key];
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      "+": () => this.#canvas.zoomBy(ZOOM_STEP),
      "=": () => this.#canvas.zoomBy(ZOOM_STEP),
      "-": () => this.#canvas.zoomBy(1 / ZOOM_STEP),
      0: () => this.#canvas.fit(),
      Escape: () => this.#choose(null),
      Enter: () => this.#panel.querySelector("h3")?.focus(),
    };
    const act = direction ? () => this.#walk(direction) : keys[event.key];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  }
}
