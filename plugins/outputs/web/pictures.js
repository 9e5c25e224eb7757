// Screenshots: with a widget marked, in a strip of steps, and enlarged.

import { button, counted, el, number } from "./dom.js";

/** @typedef {import("./run.js").Run} Run */

/** @param {string} path A file of the run's folder. */
export function fileUrl(path) {
  return path.split("/").map(encodeURIComponent).join("/");
}

/**
 * A screenshot, from the run's folder if that is at hand, and otherwise the page's own copy.
 * @param {Run} run
 * @param {Pick<Move, "picture" | "size">} screen
 * @param {Bounds | null} bounds
 */
export function screenshot(run, { picture, size }, bounds = null) {
  const copy = picture ? run.data.pictures[picture] : undefined;
  const onDisk = picture && run.place.hasFiles && !copy?.whole;
  const src = onDisk ? fileUrl(picture) : copy?.url;
  const marker = el("span", { class: "marker", hidden: true });
  const frame = el("span", { class: "shot" });
  let extent = (picture && run.displays.get(picture)) || (copy ? [copy.width, copy.height] : size);
  let marked = bounds;

  /** @param {Bounds | null} next */
  const mark = (next) => {
    marked = next;
    marker.hidden = !(marked && extent);
    if (!extent) return;
    const [width, height] = extent;
    frame.style.aspectRatio = `${width} / ${height}`;
    const [left, top, right, bottom] = marked ?? [0, 0, 0, 0];
    const insets = [top / height, 1 - right / width, 1 - bottom / height, left / width];
    marker.style.inset = insets.map((inset) => `${100 * Math.max(inset, 0)}%`).join(" ");
  };

  const absent = el("span", { class: "absent" }, picture ? "Picture is in the run’s folder" : "No picture");
  const load = () => {
    extent ??= [image.naturalWidth, image.naturalHeight];
    mark(marked);
  };
  const error = () =>
    copy && image.src !== copy.url ? image.setAttribute("src", copy.url) : image.replaceWith(absent);
  const image = el("img", { loading: "lazy", alt: "", load, error, src: src ?? false });
  frame.append(src ? image : absent, marker);
  mark(bounds);
  return { element: frame, mark };
}

/** A strip of more steps than this starts with only its last ones, which matter most. */
const WHOLE_STRIP = 16;
const LAST_STEPS = 6;

/**
 * The steps side by side, each on its screen.
 * @param {Run} run
 * @param {Move[]} moves
 * @param {import("./dom.js").Child} end What the steps lead to.
 */
export function strip(run, moves, end) {
  const step = (/** @type {number} */ index) => {
    const move = moves[index];
    const caption = el("span", { class: "caption" }, el("b", {}, number(move.number)), el("bdi", {}, move.text));
    const where = move.page !== undefined && el("small", { title: run.nameOf(move.page) }, run.nameOf(move.page));
    const open = { type: "button", click: () => enlarge(run, moves, index) };
    return el("li", {}, el("button", open, screenshot(run, move, move.bounds).element, caption, where));
  };
  const cut = moves.length > WHOLE_STRIP ? moves.length - LAST_STEPS : 0;
  const indices = [...moves.keys()];
  const list = el("ol", { class: "strip", "aria-label": "Steps" }, ...indices.slice(cut).map(step), end);
  if (cut > 0) {
    const showAll = () => {
      earlier.replaceWith(...indices.slice(0, cut).map(step));
      list.querySelector("button")?.focus();
    };
    const earlier = el("li", { class: "earlier" }, button(`Show ${counted(cut, "earlier step")}`, showAll));
    list.prepend(earlier);
  }
  return list;
}

/**
 * Shows one of `moves` over the page. The arrow keys go through the others.
 * @param {Run} run
 * @param {Move[]} moves
 * @param {number} first
 */
export function enlarge(run, moves, first) {
  const stage = el("div", { class: "stage" });
  const caption = el("p", { "aria-live": "polite" });
  let index = first;
  const turn = (/** @type {number} */ by) => {
    index = Math.min(Math.max(index + by, 0), moves.length - 1);
    const move = moves[index];
    stage.replaceChildren(screenshot(run, move, move.bounds).element);
    caption.replaceChildren(
      el("b", {}, `${move.number} of ${moves[moves.length - 1].number} `),
      el("bdi", {}, move.text),
    );
  };
  const controls = [
    button("←", () => turn(-1), { "aria-label": "Previous step" }),
    caption,
    button("→", () => turn(1), { "aria-label": "Next step", autofocus: true }),
    button("✕", () => dialog.close(), { "aria-label": "Close" }),
  ];
  const attributes = {
    class: "viewer",
    "aria-label": "Steps",
    close: () => dialog.remove(),
    click: (/** @type {MouseEvent} */ event) => event.target === dialog && dialog.close(),
    keydown: (/** @type {KeyboardEvent} */ event) => turn({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0),
  };
  const dialog = el("dialog", attributes, stage, el("div", { class: "controls" }, ...controls));
  turn(0);
  document.body.appendChild(dialog).showModal();
}
