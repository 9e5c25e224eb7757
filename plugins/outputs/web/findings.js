// The findings, each with its steps, its trace and the command that replays it.

import { replayCommand } from "./command.js";
import { counted, el, fold, number, section, simpleName, wordsOf } from "./dom.js";
import { fileUrl, strip } from "./pictures.js";
import { arrange } from "./place.js";
import { trace } from "./trace.js";

/** How many findings start unfolded. */
const UNFOLDED = 3;

/** @param {Finding} finding */
export function verdictBadge({ verdict, fails }) {
  const tone = fails ? "bad" : verdict === "flaky" ? "warn" : "";
  return el("span", { class: `badge ${tone}` }, verdict.replace("-", " "));
}

/**
 * The steps, and last the screen that they lead to, or a card if the app was gone.
 * @param {import("./run.js").Run} run
 * @param {Finding} finding
 */
function findingStrip(run, { path, picture, bounds, exception, detector }) {
  const result = { number: (path.at(-1)?.number ?? 0) + 1, text: "See the result", picture, bounds };
  if (picture) return strip(run, [...path, result], null);
  const words = wordsOf(exception ? simpleName(exception) : detector).flatMap((word) => [word, el("wbr")]);
  return strip(
    run,
    path,
    el("li", { class: "outcome" }, el("span", { "aria-hidden": "true" }, "✕"), el("b", {}, ...words)),
  );
}

/**
 * @param {import("./run.js").Run} run
 * @param {Finding} finding
 */
function findingBody(run, finding) {
  const { path, files } = finding;
  const { going, folder } = run.place;
  const count = going ? "" : `, ${counted(finding.count, "time")} in all`;
  const shortening = el("code", {}, `seedwalk report ${folder} --confirm${run.data.flags}`);
  const mayShrink = !going && !finding.minimal && path.length > 1 && finding.verdict !== "host-limit";
  const facts = [
    `${finding.evidence}.`,
    path.length ? "" : "It happens when the app first opens.",
    path.length && finding.minimal ? "No step can be left out." : "",
    finding.offline ? "It followed from having no network." : "",
    `First raised at step ${number(finding.step)}${count}.`,
  ];
  const attachment = (/** @type {string} */ file) =>
    el("li", {}, run.place.hasFiles ? el("a", { href: fileUrl(file), download: true }, file) : file);
  return el(
    "div",
    { class: "body" },
    el("p", {}, facts.filter(Boolean).join(" ")),
    mayShrink && el("p", {}, "These steps may be more than it takes; ", shortening, " goes on shortening them."),
    (path.length > 0 || finding.picture) && findingStrip(run, finding),
    replayCommand(run, `--finding ${finding.id}`),
    finding.details && trace(finding, run.data.summary.package),
    files.length > 0 && el("ul", { class: "files", "aria-label": "Attachments" }, ...files.map(attachment)),
  );
}

/**
 * @param {import("./run.js").Run} run
 * @param {Finding} finding
 * @param {boolean} open
 */
function findingCard(run, finding, open) {
  const [file, line] = finding.location ?? [];
  const source = file && file.slice(file.lastIndexOf("/") + 1) + (line ? `:${line}` : "");
  const facts = [finding.detector, finding.page && run.nameOf(finding.page), finding.frame, source];
  const heading = el(
    "span",
    { class: "heading" },
    el("bdi", { class: "message" }, finding.message),
    el("small", {}, facts.filter(Boolean).join(" · ")),
  );
  const summary = [
    verdictBadge(finding),
    heading,
    el("small", { class: "length" }, counted(finding.path.at(-1)?.number ?? 0, "step")),
  ];
  const attributes = { id: `finding-${finding.id}`, class: `finding ${finding.fails ? "fails" : ""}`, open };
  return fold(attributes, summary, () => [findingBody(run, finding)]);
}

export class Findings {
  #section = section("findings", "Findings");
  /** The cards that are showing, by all that they show. @type {Map<string, HTMLElement>} */
  #cards = new Map();

  /**
   * Draws only the cards that have changed.
   * @param {import("./run.js").Run} run
   */
  show(run) {
    const cards = run.data.findings.map((finding, index) => {
      const content = JSON.stringify({ ...finding, count: run.place.going || finding.count });
      const open = index < UNFOLDED && finding.verdict !== "host-limit";
      return /** @type {const} */ ([content, this.#cards.get(content) ?? findingCard(run, finding, open)]);
    });
    this.#cards = new Map(cards);
    arrange(this.#section, [this.#section.children[0], ...this.#cards.values()]);
    return cards.length > 0 && this.#section;
  }
}
