// A page's name under its screenshot.

import { wordsOf } from "../dom.js";

const LABEL_WIDTH = 17;

/**
 * Fills the first line, and puts the rest on a second.
 * @param {string} name
 */
function breakOnce(name) {
  const lines = [""];
  for (const word of wordsOf(name)) {
    if (lines.length === 1 && lines[0] && lines[0].length + word.trimEnd().length > LABEL_WIDTH) lines.push("");
    lines[lines.length - 1] += word.replace(/\s/g, " ");
  }
  return lines.map((line) => line.trim());
}

/**
 * A name on at most two lines. A long one loses first the words that say least, and then its middle.
 * @param {string} name
 */
export function twoLines(name) {
  const fits = breakOnce(name).every((line) => line.length <= LABEL_WIDTH);
  const [first, second] = breakOnce(fits ? name : name.replace(/(?<=\w)(Activity|Fragment)\b/g, ""));
  const start = first.length > LABEL_WIDTH ? `${first.slice(0, LABEL_WIDTH - 1)}…` : first;
  return second ? `${start}\n${second.length > LABEL_WIDTH ? `…${second.slice(1 - LABEL_WIDTH)}` : second}` : start;
}
