// A finding's details. In a stack trace, the causes and the app's own frames stand out.

import { button, counted, el } from "./dom.js";

/** Of a run of frames that are not the app's, this many show at first. */
const FOREIGN_SHOWN = 3;

/**
 * @param {Finding} finding
 * @param {string} appPackage
 */
export function trace({ details, frame }, appPackage) {
  // The code's package need not be the app's.
  const ownPrefixes = [appPackage, frame?.split(".").slice(0, -2).join("."), frame].filter(Boolean);
  /** @type {HTMLElement[]} */
  const folded = [];
  let foreign = 0;
  const lines = details
    .trimEnd()
    .split("\n")
    .map((text) => {
      const called = /^\s+at (.*)/.exec(text)?.[1];
      const isOwn = ownPrefixes.some((prefix) => called?.startsWith(`${prefix}.`) || called?.startsWith(`${prefix}(`));
      foreign = called && !isOwn ? foreign + 1 : 0;
      const kind = isOwn ? "own" : foreign === FOREIGN_SHOWN + 1 ? "foreign gap" : foreign > 0 && "foreign";
      const line = el("span", { hidden: foreign > FOREIGN_SHOWN }, `${text}\n`);
      if (line.hidden) folded.push(line);
      return el("span", { class: kind }, line);
    });

  const unfold = () => {
    for (const line of folded) line.hidden = false;
    unfolder.remove();
    text.focus();
  };
  const unfolder = button(`Show ${counted(folded.length, "more frame")}`, unfold, { class: "link" });
  const text = el("pre", { tabindex: 0, role: "group", "aria-label": "Details" }, ...lines);
  return el("div", { class: "trace" }, text, folded.length > 0 && unfolder);
}
