// The graph behind the map: which pages it shows, and which link holds each in its place.

/**
 * @typedef {object} Spot
 * @property {string} key Its id in the drawing. Unlike a page's id, it holds no text of the app.
 * @property {Page | Unreached} page
 * @property {Spot[]} children The pages that hang below it.
 * @property {Spot} [parent]
 */

/**
 * @param {Page | Unreached} page
 * @returns {page is Page}
 */
export function isReached(page) {
  return "state" in page;
}

/**
 * Hangs each page below the one through which it is nearest to a start page. A page that was never reached hangs below
 * the one that should lead to it.
 * @param {import("../run.js").Run} run
 * @param {boolean} withUnreached
 * @returns {Map<string, Spot>} by page id
 */
export function spotsOf(run, withUnreached) {
  const pages = [...run.data.pages, ...(withUnreached ? run.data.unreached : [])];
  /** @type {Map<string, Spot>} */
  const spots = new Map(pages.map((page, index) => [page.id, { key: `p${index}`, page, children: [] }]));
  const promised = Map.groupBy(run.data.unreached, (page) => page.from);
  const next = (/** @type {string} */ id) => [
    ...(run.linksFrom.get(id) ?? []).filter((link) => link.forward).map((link) => link.to),
    ...(promised.get(id) ?? []).map((page) => page.id),
  ];

  // Only a page that nothing placed so far leads to begins a tree of its own.
  const rank = (/** @type {Spot} */ { page }) => (isReached(page) ? Number(!page.start) : page.from ? 3 : 2);
  const placed = new Set();
  for (const root of [...spots.values()].sort((a, b) => rank(a) - rank(b))) {
    const queue = placed.has(root) ? [] : [root];
    placed.add(root);
    for (const parent of queue) {
      for (const child of next(parent.page.id).flatMap((id) => spots.get(id) ?? [])) {
        if (placed.has(child)) continue;
        placed.add(child);
        child.parent = parent;
        parent.children.push(child);
        queue.push(child);
      }
    }
  }
  return spots;
}
