// Starts report.html with the data inside it.

import { el } from "./dom.js";
import { fileUrl } from "./pictures.js";
import { ReportView } from "./report.js";

/**
 * Looks for a screenshot beside the page. If there is one, the page is in the run's folder, wherever that has moved.
 * @param {Data} data
 * @returns {Promise<import("./run.js").Place>}
 */
async function findPlace(data) {
  const sample = data.states.find((state) => state.picture)?.picture;
  const hasFiles = await new Promise((resolve) => {
    if (sample) el("img", { load: () => resolve(true), error: () => resolve(false), src: fileUrl(sample) });
    else resolve(false);
  });
  if (!hasFiles || location.protocol !== "file:") return { hasFiles, folder: data.run };
  const path = decodeURIComponent(new URL(".", location.href).pathname).replace(/^\/(?=\w:)|(?<=.)\/$/g, "");
  return { hasFiles, folder: /^[\w./:-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'` };
}

/** @type {Data} */
const embedded = JSON.parse(document.getElementById("data")?.textContent ?? "");
new ReportView().show(embedded, await findPlace(embedded));
