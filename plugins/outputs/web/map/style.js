// How the map looks.

import { themeColour } from "../theme.js";
import { CELL, SHOT } from "./layout.js";

/** @returns {cytoscape.StylesheetJson} */
export function mapStyle() {
  const [ink, muted, line, paper, board, accent, bad] = ["ink", "muted", "wire", "paper", "board", "accent", "bad"].map(
    themeColour,
  );
  const text = { label: "data(label)", "font-family": getComputedStyle(document.body).fontFamily, color: ink };
  /** @type {Record<string, object>} */
  const rules = {
    ".page": {
      ...SHOT,
      ...text,
      shape: "rectangle",
      "background-color": paper,
      "border-width": 1.5,
      "border-color": line,
      "border-position": "outside",
      "font-size": 12,
      "min-zoomed-font-size": 5,
      "text-valign": "bottom",
      "text-margin-y": 6,
      "text-wrap": "wrap",
      "text-background-color": board,
      "text-background-opacity": 1,
      "text-background-padding": 1,
    },
    ".page[picture]": {
      "background-image": "data(picture)",
      "background-fit": "contain",
      "background-image-crossorigin": "null",
    },
    ".page:child": { "text-background-opacity": 0 },
    ".start": { "border-width": 3, "border-color": accent },
    ".faulty": {
      "border-width": 4,
      "border-color": bad,
      color: bad,
      "font-weight": "bold",
      "underlay-color": bad,
      "underlay-opacity": 0.5,
      "underlay-padding": 16,
    },
    ".unreached": { "border-style": "dashed", "border-width": 2, "background-opacity": 0, color: muted },
    ".group": {
      ...text,
      shape: "round-rectangle",
      padding: 10,
      "background-color": line,
      "background-opacity": 0.15,
      "border-width": 0,
      "font-size": 13,
      "font-weight": "bold",
      "min-zoomed-font-size": 5,
      "text-margin-y": -3,
      "text-wrap": "ellipsis",
      "text-max-width": "data(room)",
      events: "no",
    },
    edge: {
      width: 2,
      "line-color": line,
      "target-arrow-color": line,
      "target-arrow-shape": "triangle",
      "curve-style": "unbundled-bezier",
      "control-point-distances": 40,
      events: "no",
    },
    "edge.branch": {
      "curve-style": "taxi",
      "taxi-direction": "downward",
      "taxi-turn": (SHOT.height - CELL.height) / 3,
    },
    "edge.other": { width: 1.5, opacity: 0.55 },
    "edge.promised": { "line-style": "dashed" },
    "edge.near": { width: 3, opacity: 1, "line-color": accent, "target-arrow-color": accent, "z-index": 1 },
    ".faded": { opacity: 0.2 },
    ".chosen": { "underlay-color": accent, "underlay-opacity": 0.45, "underlay-padding": 10, opacity: 1 },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
