// A trip to a state, played at a pace that the eye can follow. The device is much quicker.

import { el, number } from "../dom.js";
import { screenshot } from "../pictures.js";

const FRAME_MILLIS = 700;

/** @type {Record<Trip["stage"], (state: number) => string>} */
const STAGES = {
  waiting: (state) => `Waiting for the device, to go to state ${state}`,
  going: (state) => `Going to state ${state}`,
  reached: (state) => `Reached state ${state}`,
  similar: (state) => `Reached a screen like state ${state}`,
  lost: (state) => `Could not reach state ${state}`,
};

/**
 * Puts a frame into `stage` once its picture is there, so that nothing flickers.
 * @param {HTMLElement} stage
 * @param {import("../run.js").Run} run
 * @param {Frame} frame
 * @param {Bounds | null} bounds
 */
export async function showFrame(stage, run, frame, bounds = null) {
  stage.dataset.frame = String(frame.id);
  if (frame.picture) await Promise.allSettled([el("img", { src: frame.picture }).decode()]);
  if (stage.dataset.frame === String(frame.id)) stage.replaceChildren(screenshot(run, frame, bounds).element);
}

export class Film {
  #status = el("b", { role: "status" });
  #stage = el("div", { class: "stage" });
  #steps = el("ol", { class: "steps", "aria-label": "Steps taken" });
  element = el("div", { class: "film" }, this.#status, this.#stage, this.#steps);
  /** The id of the last frame that has been played. */
  #played = 0;
  #due = 0;

  /**
   * Plays the next frame, if its time has come.
   * @param {import("../run.js").Run} run
   * @param {Trip} trip
   */
  advance(run, { state, stage, reason, frames }) {
    const index = frames.findIndex((frame) => frame.id > this.#played);
    const [frame, next] = [frames[index], frames[index + 1]];
    const status = frame ? STAGES.going(state) : [STAGES[stage](state), reason].filter(Boolean).join(": ");
    if (this.#status.textContent !== status) this.#status.textContent = status;
    if (!frame || performance.now() < this.#due) return;

    [this.#played, this.#due] = [frame.id, performance.now() + FRAME_MILLIS];
    const show = () => showFrame(this.#stage, run, frame, next?.bounds);
    const caption = [el("b", {}, `${number(frame.number)} `), el("bdi", {}, frame.text)];
    const row = el(
      "li",
      { value: frame.number },
      el("button", { type: "button", class: "link", click: show }, ...caption),
    );
    // Each attempt counts its steps anew.
    if (frame.number <= Number(this.#steps.lastElementChild?.getAttribute("value"))) this.#steps.replaceChildren();
    this.#steps.append(row);
    this.#steps.scrollTop = this.#steps.scrollHeight;
    show();
  }
}
