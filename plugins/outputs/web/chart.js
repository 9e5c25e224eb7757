// A line chart of one count over the run.

import { duration, el, fill, number } from "./dom.js";

const PLOT = { width: 560, height: 190, left: 48, right: 20, top: 10, bottom: 26 };

/**
 * @param {string} tag
 * @param {import("./dom.js").Attributes} attributes
 * @param {import("./dom.js").Child[]} children
 */
function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Round whole numbers from 0 to at least `most`.
 * @param {number} most
 */
function ticks(most) {
  const power = 10 ** Math.floor(Math.log10(Math.max(most / 5, 1)));
  const step = power * ([1, 2, 5].find((factor) => most / (power * factor) <= 5) ?? 10);
  return Array.from({ length: Math.max(Math.ceil(most / step), 1) + 1 }, (_, index) => index * step);
}

/**
 * @param {string} title
 * @param {Progress[]} rows At least one.
 * @param {(row: Progress) => number} countOf It never falls.
 */
export function chart(title, rows, countOf) {
  const last = rows[rows.length - 1];
  const levels = ticks(countOf(last));
  const x = (/** @type {number} */ step) =>
    PLOT.left + (step / Math.max(last.step, 1)) * (PLOT.width - PLOT.left - PLOT.right);
  const floor = PLOT.height - PLOT.bottom;
  const y = (/** @type {number} */ count) => floor - (count / levels[levels.length - 1]) * (floor - PLOT.top);

  const grid = levels.flatMap((level) => [
    svg("line", { x1: x(0), x2: x(last.step), y1: y(level), y2: y(level) }),
    svg("text", { x: PLOT.left - 8, y: y(level) + 4, "text-anchor": "end" }, number(level)),
  ]);
  const steps = ticks(last.step).filter((step) => step <= last.step);
  const axis = steps.map((step) => svg("text", { x: x(step), y: floor + 18, "text-anchor": "middle" }, number(step)));
  const curve = `M${x(0)},${floor}${rows.map((row) => `L${x(row.step)},${y(countOf(row))}`).join("")}`;
  const dot = svg("circle", { r: 4 });
  const reading = el("small");

  const read = (/** @type {Progress} */ row) => {
    fill(dot, { cx: x(row.step), cy: y(countOf(row)) }, []);
    reading.textContent = `${number(countOf(row))} after ${number(row.step)} steps, ${duration(row.seconds)}`;
  };
  const point = (/** @type {PointerEvent} */ event) => {
    const box = plot.getBoundingClientRect();
    const away = (/** @type {Progress} */ row) => Math.abs(box.left + (x(row.step) * box.width) / PLOT.width - event.x);
    read(rows.reduce((nearest, row) => (away(row) < away(nearest) ? row : nearest)));
  };
  const plot = svg(
    "svg",
    {
      viewBox: `0 0 ${PLOT.width} ${PLOT.height}`,
      "aria-hidden": "true",
      pointermove: point,
      pointerleave: () => read(last),
    },
    ...grid,
    ...axis,
    svg("path", { class: "area", d: `${curve}V${floor}Z` }),
    svg("path", { class: "curve", d: curve }),
    dot,
  );
  read(last);
  return el("figure", { class: "chart card" }, el("figcaption", {}, el("b", {}, title), reading), plot);
}
