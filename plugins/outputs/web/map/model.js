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
  // Back closes a dialog, and so may be what first shows the page beneath.
  const next = (/** @type {Named} */ { id, kind }) => [
    ...(run.linksFrom.get(id) ?? []).filter((link) => link.forward || kind === "dialog").map((link) => link.to),
    ...(promised.get(id) ?? []).map((page) => page.id),
  ];

  /** @type {Set<Spot>} */
  const placed = new Set();
  const unplacedAfter = (/** @type {Spot} */ spot) =>
    [...new Set(next(spot.page))].flatMap((id) => spots.get(id) ?? []).filter((child) => !placed.has(child));
  /** @type {(child: Spot, parent: Spot) => Spot} */
  const hang = (child, parent) => {
    placed.add(child);
    child.parent = parent;
    parent.children.push(child);
    return child;
  };

  // Closing a dialog that many pages share leads to all of them, which says little. So a page hangs below a dialog only
  // if nothing else leads to it.
  const grow = (/** @type {Spot} */ root) => {
    /** @type {Spot[]} */
    const dialogs = [];
    const spread = (/** @type {Spot[]} */ queue) => {
      for (const spot of queue) {
        if (spot.page.kind === "dialog") dialogs.push(spot);
        else queue.push(...unplacedAfter(spot).map((child) => hang(child, spot)));
      }
    };
    placed.add(root);
    spread([root]);
    for (const dialog of dialogs) {
      for (const child of unplacedAfter(dialog)) if (!placed.has(child)) spread([hang(child, dialog)]);
    }
  };

  // Only a page that nothing placed so far leads to begins a tree of its own.
  const rank = (/** @type {Spot} */ { page }) => (isReached(page) ? Number(!page.start) : page.from ? 3 : 2);
  for (const root of [...spots.values()].sort((a, b) => rank(a) - rank(b))) if (!placed.has(root)) grow(root);
  return spots;
}
