// A larger picture and the whole name of the page under the pointer, for when the map is zoomed out.

import { el } from "../dom.js";

/** The preview's size, as in the style sheet, and its distance from the page. */
const PREVIEW = { width: 196, height: 420, gap: 10 };

/**
 * @param {cytoscape.Core} cy
 * @param {HTMLElement} container
 */
export function addPreview(cy, container) {
  const card = el("div", { class: "hovered", hidden: true, "aria-hidden": "true" });
  container.after(card);
  const hide = () => {
    card.hidden = true;
    container.classList.remove("pointing");
  };
  cy.on("mouseout tapstart viewport", hide);
  container.addEventListener("pointerleave", hide);
  cy.on("mouseover", ".page", ({ target: node }) => {
    container.classList.add("pointing");
    const { x1, x2, y1, w } = node.renderedBoundingBox({ includeLabels: false });
    if (w > PREVIEW.width / 2) return;
    const left = x2 + PREVIEW.gap + PREVIEW.width < cy.width() ? x2 + PREVIEW.gap : x1 - PREVIEW.gap - PREVIEW.width;
    const top = Math.max(Math.min(y1, cy.height() - PREVIEW.height - PREVIEW.gap), 0);
    card.style.translate = `${left}px ${top}px`;
    card.replaceChildren(el("bdi", {}, node.data("name")));
    if (node.data("picture")) card.append(el("img", { src: node.data("picture"), alt: "" }));
    card.hidden = false;
  });
}
