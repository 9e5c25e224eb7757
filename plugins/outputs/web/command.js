// A command to copy into a terminal.

import { button, el } from "./dom.js";

/**
 * @param {import("./run.js").Run} run
 * @param {string} what
 */
export function replayCommand(run, what) {
  const code = el("code", {}, `seedwalk replay ${run.place.folder} ${what}${run.data.flags}`);
  const copy = async () => {
    // Where the clipboard is out of bounds, the selection is left for the reader to copy.
    getSelection()?.selectAllChildren(code);
    await navigator.clipboard.writeText(code.textContent);
    copier.textContent = "Copied";
    setTimeout(() => copier.replaceChildren("Copy"), 1500);
  };
  const copier = button("Copy", copy, { "aria-live": "polite" });
  return el("div", { class: "command" }, code, copier);
}
