// Light and dark. The page follows the system until the reader chooses.

import { button, el } from "./dom.js";

const SYSTEM_DARK = "(prefers-color-scheme: dark)";

export function themeButton() {
  const flip = () => {
    const style = document.documentElement.style;
    const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia(SYSTEM_DARK).matches;
    style.colorScheme = dark ? "light" : "dark";
    dispatchEvent(new Event("themechange"));
  };
  return button("◐", flip, { class: "theme", "aria-label": "Switch between light and dark", title: "Light or dark" });
}

/** @param {() => void} listener */
export function onThemeChange(listener) {
  addEventListener("themechange", listener);
  matchMedia(SYSTEM_DARK).addEventListener("change", listener);
}

/**
 * A colour of the style sheet as it is now, for a canvas.
 * @param {string} name
 */
export function themeColour(name) {
  const sample = document.body.appendChild(el("span", { style: `color: var(--${name})` }));
  const colour = getComputedStyle(sample).color;
  sample.remove();
  return colour;
}
