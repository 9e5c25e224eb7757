// All that is known of one page: its states, their widgets, the way there and its links.

import { replayCommand } from "../command.js";
import { button, counted, el, fold, number, shortList } from "../dom.js";
import { verdictBadge } from "../findings.js";
import { enlarge, screenshot } from "../pictures.js";
import { CAUSES } from "../unreached.js";
import { isReached } from "./model.js";

/** @typedef {(page: string) => void} GoTo */

/**
 * @template T
 * @param {string} title
 * @param {T[]} items
 * @param {(item: T) => import("../dom.js").Child[]} row
 */
function foldedList(title, items, row, open = true) {
  const summary = [title, el("small", {}, number(items.length))];
  return items.length > 0 && fold({ open }, summary, () => [shortList(items, 12, row)]);
}

/**
 * @param {import("../run.js").Run} run
 * @param {number} index
 */
function stateDetails(run, index) {
  const state = run.data.states[index];
  const { reproduce } = run.place;
  const shot = screenshot(run, state);
  const way = run.wayTo(index);
  const moves = [...way, { ...state, number: way.length + 1, text: `State ${index}`, bounds: null }];
  const zoom = {
    type: "button",
    class: "preview",
    "aria-label": "Enlarge",
    click: () => enlarge(run, moves, way.length),
  };

  const wayRow = (/** @type {[number, Move]} */ [step, move]) => [
    button(`${step + 1}. ${move.text}`, () => enlarge(run, moves, step), { class: "link" }),
    el("small", {}, run.nameOf(move.page)),
  ];
  const widgetRow = (/** @type {number} */ widget) => {
    const [label, id, className, bounds, events] = run.data.widgets[widget];
    const [show, hide] = [() => shot.mark(bounds), () => shot.mark(null)];
    const pointing = { class: "widget", tabindex: 0, mouseenter: show, focus: show, mouseleave: hide, blur: hide };
    const facts = [className, label && id, events.join(", ")].filter(Boolean).join(" · ");
    return [el("div", pointing, el("bdi", {}, label || id || className), el("small", {}, facts))];
  };
  return {
    picture: el("button", zoom, shot.element),
    facts: [
      el("p", {}, `State ${index}: found at step ${number(state.step)}, ${counted(state.visits, "visit")}.`),
      reproduce !== undefined && button("Reproduce it", () => reproduce(index)),
      replayCommand(run, `--state ${index}`),
      foldedList("The way there", [...way.entries()], wayRow),
      foldedList("Widgets", state.widgets ?? [], widgetRow),
    ],
  };
}

/**
 * @param {import("../run.js").Run} run
 * @param {Page} page
 * @param {number} first The state to show first.
 * @param {GoTo} goTo
 */
function reachedDetails(run, page, first, goTo) {
  const [picture, facts] = [el("div", { class: "picture" }), el("div", { class: "facts" })];
  const show = (/** @type {number} */ state) => {
    const details = stateDetails(run, state);
    picture.replaceChildren(details.picture);
    facts.replaceChildren(...details.facts.filter((fact) => fact !== false));
  };
  // An abstraction may put screens of two pages into one state.
  const states = [...new Set([first, ...(run.statesOf.get(page.id) ?? [])])].sort((a, b) => a - b);
  const options = states.map((state) => el("option", { value: state, selected: state === first }, `State ${state}`));
  const chooser = el("select", { "aria-label": "State", change: () => show(Number(chooser.value)) }, ...options);
  if (run.data.states[first]) show(first);

  const linkRow = (/** @type {"from" | "to"} */ end) => (/** @type {Link} */ link) => [
    button(run.nameOf(link[end]), () => goTo(link[end]), { class: "link" }),
    el("small", {}, `${link.text} · ${number(link.count)}×`),
  ];
  const links = (/** @type {Map<string, Link[]>} */ index) => index.get(page.id)?.filter((link) => link.forward) ?? [];
  const findingRow = (/** @type {Finding} */ finding) => [
    el("a", { href: `#finding-${finding.id}` }, verdictBadge(finding), " ", finding.message),
  ];
  const lists = el(
    "div",
    { class: "lists" },
    el("p", {}, `${counted(page.visits, "visit")} in ${counted(states.length, "state")}.`),
    states.length > 1 && chooser,
    foldedList("Findings", run.findingsOn.get(page.id) ?? [], findingRow),
    facts,
    foldedList("Leads to", links(run.linksFrom), linkRow("to")),
    foldedList("Reached from", links(run.linksTo), linkRow("from")),
  );
  return el("div", { class: "columns" }, picture, lists);
}

/**
 * @param {import("../run.js").Run} run
 * @param {Page | Unreached} page
 * @param {number | undefined} state
 * @param {GoTo} goTo
 */
export function pageDetails(run, page, state, goTo) {
  const body = isReached(page)
    ? reachedDetails(run, page, state ?? page.state, goTo)
    : el("p", {}, el("b", {}, `Never reached. ${CAUSES[page.cause].title}. `), page.note);
  return [el("h3", { tabindex: -1 }, page.name), el("p", { class: "id" }, page.id), body];
}
