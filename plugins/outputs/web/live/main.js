// Starts the live page, which asks `core/cli/src/live/site.rs` for its data.

import { ReportView } from "../report.js";
import { Dock } from "./dock.js";

const GLANCE_MILLIS = 200;
const LEAST_PAUSE_MILLIS = 1000;
/** The pause after new data is at least this many times what it took, so that a large run is not slowed either. */
const PAUSE_FACTOR = 15;

const [view, dock] = [new ReportView(), new Dock()];
/** @type {import("../run.js").Run | undefined} */
let shownRun;
let shownVersion = "";
let nextRenewal = 0;
let renewing = false;

/** @param {string} path */
async function ask(path) {
  const answer = await fetch(path);
  if (!answer.ok) throw new Error(await answer.text());
  return answer.json();
}

/**
 * Draws the report anew, if the run has got further and it is time to.
 * @param {Now} now
 */
async function renew({ version, doing }) {
  const [going, began] = [doing !== null, performance.now()];
  const latest = `${version} ${going}`;
  const hasEnded = !going && shownRun?.place.going;
  if (renewing || version === null || latest === shownVersion || (began < nextRenewal && !hasEnded)) return;
  renewing = true;
  try {
    /** @type {Data} */
    const data = await ask("data");
    // Drawing under a pressed button would swallow the click.
    if (document.body.matches(":active")) return;
    shownRun = view.show(data, {
      hasFiles: true,
      folder: data.run,
      going,
      reproduce: (state) => dock.reproduce(state),
    });
    shownVersion = latest;
  } finally {
    renewing = false;
    nextRenewal = performance.now() + Math.max(LEAST_PAUSE_MILLIS, PAUSE_FACTOR * (performance.now() - began));
  }
}

async function glance() {
  try {
    /** @type {Now} */
    const now = await ask("now");
    dock.show(now, shownRun);
    renew(now).catch(reportError);
  } catch {
    dock.say("Seedwalk has stopped. The run’s folder has this report as report.html.");
  }
}

for (;;) {
  if (!document.hidden) await glance();
  await new Promise((resolve) => setTimeout(resolve, GLANCE_MILLIS));
}
