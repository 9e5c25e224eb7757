// The drawing of the map, by Cytoscape.js.

import { simpleName } from "../dom.js";
import { fileUrl } from "../pictures.js";
import { onThemeChange } from "../theme.js";
import { twoLines } from "./label.js";
import { CELL, flowLayout, groupLayout } from "./layout.js";
import { isReached, spotsOf } from "./model.js";
import { addPreview } from "./preview.js";
import { mapStyle } from "./style.js";

/** @typedef {import("./model.js").Spot} Spot */
/** @typedef {{ grouped: boolean, allLinks: boolean, unreached: boolean }} View */

const MARGIN = 24;
/** From this zoom on, names can be read. */
const READABLE = 0.7;

/**
 * Cytoscape.js hashes a picture's URL whenever it styles a node, which takes seconds with `data:` URLs.
 * @param {string} dataUrl
 */
function shortUrl(dataUrl) {
  const binary = atob(dataUrl.slice(dataUrl.indexOf(",") + 1));
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return URL.createObjectURL(new Blob([bytes]));
}

export class MapCanvas {
  /** @type {Map<string, Spot>} */
  spots = new Map();
  /** The ids of the links that are drawn whichever page is chosen. @type {Set<string>} */
  #lasting = new Set();
  /** Short URLs of the pages' pictures, by page id. @type {Map<string, string>} */
  #pictures = new Map();
  /** Whether all pages are in view, and the reader has not moved it since. */
  #fitted = true;

  /**
   * @param {HTMLElement} container
   * @param {import("../run.js").Run} run
   * @param {(page: string | null) => void} onTap
   */
  constructor(container, run, onTap) {
    this.run = run;
    for (const { id, screenshot } of run.data.pages) {
      const copy = run.data.pictures[screenshot ?? ""];
      if (copy) this.#pictures.set(id, shortUrl(copy.url));
    }
    const fixed = { autoungrabify: true, autounselectify: true, boxSelectionEnabled: false };
    this.cy = cytoscape({ container, style: mapStyle(), minZoom: 0.02, maxZoom: 4, ...fixed });
    this.cy.on("tap", ({ target }) => onTap(target === this.cy ? null : target.data("page")));
    addPreview(this.cy, container);
    onThemeChange(() => this.cy.style(mapStyle()));
    // Cytoscape.js remembers where its canvas is, and does not notice when a fold above moves it.
    new ResizeObserver(() => this.cy.resize()).observe(document.body);
    this.cy.on("viewport", () => {
      this.#fitted = false;
    });
  }

  /**
   * Draws the map of a run that has grown. Pages make room for the new ones, so the view follows the one that the reader
   * is looking at.
   * @param {View} view
   * @param {string | null} chosen
   */
  grow(view, chosen) {
    if (this.#fitted && chosen === null) {
      this.draw(view);
      return this.fit();
    }
    const [x, y] = [this.cy.width() / 2, this.cy.height() / 2];
    const offCentre = (/** @type {cytoscape.NodeSingular} */ node) =>
      Math.hypot(node.renderedPosition().x - x, node.renderedPosition().y - y);
    const page = chosen ?? this.cy.nodes(".page").min(offCentre).ele.data("page");
    const before = this.#nodesOf([page]).renderedPosition();
    this.draw(view);
    const after = this.#nodesOf([page]).renderedPosition() ?? before;
    this.cy.panBy({ x: before.x - after.x, y: before.y - after.y });
  }

  /** @param {View} view */
  draw({ grouped, allLinks, unreached }) {
    this.spots = spotsOf(this.run, unreached);
    const spots = [...this.spots.values()];
    const groups = grouped ? [...Map.groupBy(spots, (spot) => spot.page.activity).values()] : [];
    const positions = grouped ? groupLayout(groups) : flowLayout(spots);

    const frameOf = new Map(groups.map(([{ page }], index) => [page.activity, `g${index}`]));
    const frames = groups.map(([{ page }], index) => {
      const room = Math.min(groups[index].length, 3) * CELL.width;
      return { data: { id: `g${index}`, label: simpleName(page.activity), room }, classes: "group" };
    });
    const nodes = spots.map((spot) => ({
      ...this.#node(spot, frameOf.get(spot.page.activity)),
      position: positions.get(spot.key),
    }));
    const branches = grouped
      ? []
      : spots.flatMap((spot) => (spot.parent ? this.#edge(spot.parent, spot, "branch") : []));
    this.#lasting = new Set(branches.map((edge) => edge.data.id));
    const others = allLinks ? this.#newEdges(this.run.data.links, "other") : [];
    for (const edge of others) this.#lasting.add(edge.data.id);

    this.cy.elements().remove();
    this.cy.add([...frames, ...nodes, ...branches, ...others]);
  }

  /**
   * @param {Spot} spot
   * @param {string | undefined} parent
   */
  #node({ key, page }, parent) {
    const file = this.run.place.hasFiles && isReached(page) && page.screenshot;
    const picture = this.#pictures.get(page.id) ?? (file ? fileUrl(file) : undefined);
    const faulty = this.run.findingsOn.get(page.id)?.some((finding) => finding.fails);
    const classes = ["page", isReached(page) ? page.start && "start" : "unreached", faulty && "faulty"];
    const data = {
      id: key,
      parent,
      page: page.id,
      name: page.name,
      label: (faulty ? "✕ " : "") + (page.title ? twoLines(`“${page.title}”`) : twoLines(page.name)),
      picture,
    };
    return { data, classes: classes.filter(Boolean).join(" ") };
  }

  /**
   * @param {Spot} from
   * @param {Spot} to
   * @param {string} kind
   */
  #edge(from, to, kind) {
    const data = { id: `${from.key}-${to.key}`, source: from.key, target: to.key };
    return { data, classes: isReached(to.page) ? kind : `${kind} promised` };
  }

  /**
   * One edge for each pair of pages that `links` join and that has no lasting one.
   * @param {Link[]} links
   * @param {string} kind
   */
  #newEdges(links, kind) {
    const edges = links.flatMap((link) => {
      const [from, to] = [this.spots.get(link.from), this.spots.get(link.to)];
      return link.forward && from && to ? this.#edge(from, to, kind) : [];
    });
    const unique = new Map(edges.map((edge) => [edge.data.id, edge]));
    return [...unique.values()].filter((edge) => !this.#lasting.has(edge.data.id));
  }

  /** @param {string[]} pages */
  #nodesOf(pages) {
    const keys = new Set(pages.map((page) => this.spots.get(page)?.key));
    return this.cy.nodes().filter((node) => keys.has(node.id()));
  }

  /**
   * Rings a page and shows all its links.
   * @param {string | null} page
   */
  choose(page) {
    this.cy.batch(() => {
      this.cy.elements(".passing").remove();
      this.cy.elements(".chosen, .near").removeClass("chosen near");
      if (page === null) return;
      const links = [...(this.run.linksFrom.get(page) ?? []), ...(this.run.linksTo.get(page) ?? [])];
      this.cy.add(this.#newEdges(links, "passing"));
      this.#nodesOf([page]).addClass("chosen").connectedEdges().addClass("near");
    });
  }

  /**
   * Fades all but some pages.
   * @param {string[] | null} pages
   */
  highlight(pages) {
    this.cy.batch(() => {
      this.cy.elements(".faded").removeClass("faded");
      if (pages) this.cy.nodes(".page").difference(this.#nodesOf(pages)).addClass("faded");
    });
  }

  /**
   * Brings some pages, or all, into view.
   * @param {string[]} [pages]
   */
  fit(pages) {
    const shown = pages?.length ? this.#nodesOf(pages) : this.cy.nodes();
    this.cy.fit(shown, MARGIN);
    if (this.cy.zoom() > 1.2) this.cy.zoom(1.2).center(shown);
    this.#fitted = shown.length >= this.spots.size;
  }

  /**
   * Moves the view as little as it takes for a page to be seen and read.
   * @param {string} page
   */
  reveal(page) {
    const node = this.#nodesOf([page]);
    const { x1, y1, x2, y2 } = node.renderedBoundingBox({});
    const inView = x1 >= 0 && y1 >= 0 && x2 <= this.cy.width() && y2 <= this.cy.height();
    if (!inView || this.cy.zoom() < READABLE / 2) this.cy.zoom(Math.max(this.cy.zoom(), READABLE)).center(node);
  }

  /** @param {number} factor */
  zoomBy(factor) {
    const renderedPosition = { x: this.cy.width() / 2, y: this.cy.height() / 2 };
    this.cy.zoom({ level: this.cy.zoom() * factor, renderedPosition });
  }

  /**
   * The nearest page in a direction; one straight ahead counts as nearer than one to the side.
   * @param {string} page
   * @param {number[]} direction
   * @returns {string | undefined}
   */
  neighbour(page, [dx, dy]) {
    const from = this.#nodesOf([page]).position();
    const distance = (/** @type {cytoscape.NodeSingular} */ node) => {
      const [x, y] = [node.position().x - from.x, node.position().y - from.y];
      const ahead = x * dx + y * dy;
      return ahead > 0 ? ahead + 3 * Math.abs(x * dy - y * dx) : Number.POSITIVE_INFINITY;
    };
    const nearest = this.cy.nodes(".page").min(distance);
    return Number.isFinite(nearest.value) ? nearest.ele.data("page") : undefined;
  }
}
