// The panel beside the report: what the run is doing, its screen, and the state that is being reproduced.

import { button, el, number } from "../dom.js";
import { arrange } from "../place.js";
import { Film, showFrame } from "./film.js";

export class Dock {
  #doing = el("p", { class: "doing" });
  #progress = el("progress", { "aria-label": "Budget used", hidden: true });
  #refusal = el("p", { class: "refusal", role: "alert" });
  #number = el("input", {
    type: "number",
    min: 0,
    required: true,
    placeholder: "State",
    "aria-label": "State’s number",
  });
  #stage = el("div", { class: "stage" });
  #caption = el("p", { class: "caption" });
  #current = el("div", { class: "current" }, this.#stage, this.#caption);
  #back = button("← The run’s screen", () => this.#leaveTrip(), { class: "link" });
  #screen = el("div", { class: "screen" }, this.#current);
  /** @type {Film | undefined} */
  #film;
  #trip = 0;
  #frame = 0;

  constructor() {
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.reproduce(this.#number.valueAsNumber);
    };
    const form = el("form", { submit }, this.#number, el("button", {}, "Reproduce"));
    const parts = [this.#doing, this.#progress, form, this.#refusal, this.#screen];
    document.body.prepend(el("aside", { class: "dock", "aria-label": "The device" }, ...parts));
  }

  /** @param {number} state */
  async reproduce(state) {
    this.#number.valueAsNumber = state;
    this.#number.scrollIntoView({ block: "nearest" });
    const answer = await fetch(`states/${state}`, { method: "POST" }).catch(() => undefined);
    const reason = answer ? await answer.text() : "Seedwalk has stopped";
    this.#refusal.textContent = answer?.ok ? "" : `Not now: ${reason}.`;
  }

  /**
   * @param {Now} now
   * @param {import("../run.js").Run | undefined} run
   */
  show({ doing, done, frame, trip }, run) {
    this.say(doing ?? "Choose a state on the map, or type its number, to see it reproduced.");
    [this.#progress.hidden, this.#progress.value] = [done === null, done ?? 0];
    if (!run) return;
    if (trip && trip.id !== this.#trip) [this.#trip, this.#film] = [trip.id, new Film()];
    if (trip) this.#film?.advance(run, trip);
    arrange(this.#screen, this.#film ? [this.#film.element, done !== null && this.#back] : [this.#current]);
    if (frame && frame.id !== this.#frame) {
      this.#frame = frame.id;
      showFrame(this.#stage, run, frame);
      const step = el("small", {}, `Step ${number(frame.number)}: `, el("bdi", {}, frame.text));
      const name = frame.page && !run.pages.has(frame.page) ? "A new page" : run.nameOf(frame.page);
      this.#caption.replaceChildren(el("bdi", {}, name), step);
    }
  }

  /** @param {string} text */
  say(text) {
    if (this.#doing.textContent !== text) this.#doing.textContent = text;
  }

  #leaveTrip() {
    this.#film = undefined;
    this.#number.focus();
  }
}
