// The top of the page: the verdict, and the run in figures.

import { bar, counted, duration, el, number, percent } from "./dom.js";

/**
 * @param {import("./run.js").Run} run
 * @returns {{ tone: "bad" | "warn" | "good", title: string }}
 */
export function verdictOf({ data: { findings, trouble, summary }, place }) {
  const count = (/** @type {Verdict} */ verdict) => findings.filter((finding) => finding.verdict === verdict).length;
  const [confirmed, unconfirmed, flaky] = [count("confirmed"), count("unconfirmed"), count("flaky")];
  if (confirmed) {
    const others = unconfirmed ? `, and ${number(unconfirmed)} not replayed` : "";
    return { tone: "bad", title: counted(confirmed, "confirmed finding") + others };
  }
  const yet = place.going ? " yet" : "";
  if (unconfirmed) return { tone: "bad", title: `${counted(unconfirmed, "finding")}, not replayed${yet}` };
  if (trouble && !place.going)
    return { tone: "warn", title: summary.pages ? "The run failed before its end" : "Could not test the app" };
  if (flaky) return { tone: "warn", title: `${counted(flaky, "flaky finding")}, none confirmed` };
  if (summary.outcome === "interrupted") return { tone: "warn", title: "Nothing wrong found so far" };
  return { tone: "good", title: "Nothing wrong found" };
}

const HOSTS_NAMED = 20;

const OUTCOMES = {
  completed: "The run used its whole budget",
  exhausted: "The run had nothing left to try",
  interrupted: "The run was stopped, or is still going,",
  failed: "The run failed",
};

/**
 * @param {string} label
 * @param {string} value
 * @param {import("./dom.js").Child[]} notes
 */
function figure(label, value, ...notes) {
  return el("div", {}, el("dt", {}, label), el("dd", {}, el("strong", {}, value), ...notes));
}

/**
 * @param {string} label
 * @param {number} part
 * @param {number} whole
 */
function shareFigure(label, part, whole) {
  return figure(label, percent(part, whole), el("span", {}, `${number(part)} of ${number(whole)}`), bar(part, whole));
}

/** @param {string[]} hosts */
function refusedHosts(hosts) {
  const names = hosts.slice(0, HOSTS_NAMED).flatMap((host, index) => [index > 0 && ", ", el("code", {}, host)]);
  const others = hosts.length > HOSTS_NAMED && `, and ${number(hosts.length - HOSTS_NAMED)} more in summary.json`;
  const advice = ". What needs them was not tested; a profile can grant a host, or map it to a mock.";
  const start = `The app was refused ${counted(hosts.length, "host")}: `;
  return hosts.length > 0 && el("p", { class: "note" }, start, ...names, others, advice);
}

/** @param {import("./run.js").Run} run */
export function overview(run) {
  const { data, place } = run;
  const { outcome, steps, seconds, pages, states, transitions, activities, methods, profile, device, seed } =
    data.summary;
  const { tone, title } = verdictOf(run);
  const limits = data.findings.filter((finding) => finding.verdict === "host-limit").length;
  const story = [
    `${place.going ? "The run is going on," : OUTCOMES[outcome]} after ${counted(steps, "step")} in ${duration(seconds.explore)}.`,
    limits ? `It met ${counted(limits, "limit")} of the device, which the app is not blamed for.` : "",
  ];
  const verdict = el(
    "div",
    { class: `verdict ${tone}` },
    el("h1", {}, title),
    el("p", {}, story.join(" ")),
    !place.going && data.trouble && el("pre", {}, data.trouble),
  );
  const figures = el(
    "dl",
    { class: "figures" },
    figure(
      "Pages",
      number(pages),
      el("span", {}, `${counted(states, "state")}, ${counted(transitions, "transition")}`),
    ),
    shareFigure("Activities reached", activities.reached, activities.total),
    methods !== null && methods.total > 0 && shareFigure("Methods run", methods.covered, methods.total),
    figure("Profile", profile, el("span", {}, `device ${device}, seed ${seed}`)),
  );
  return el("div", { id: "top", class: "overview" }, verdict, figures, refusedHosts(data.summary.refused_hosts));
}
