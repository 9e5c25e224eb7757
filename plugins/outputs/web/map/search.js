// Finding pages by their names, or by the widgets on them.

/**
 * @typedef {object} Match
 * @property {Named} page
 * @property {number} [state] The state that matched, if the page's name did not.
 * @property {string} [note] What matched in that state.
 */

/**
 * The pages that match, those that do by name first. A number, with or without `#`, is also a state's.
 * @param {import("../run.js").Run} run
 * @param {Named[]} pages
 * @param {string} query
 * @returns {Match[]}
 */
export function searchPages(run, pages, query) {
  const { states, widgets } = run.data;
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (/** @type {string} */ text) => words.every((word) => text.toLowerCase().includes(word));
  const byName = (/** @type {Named} */ page) => matches(`${page.name} ${page.id} ${page.activity} ${page.title ?? ""}`);
  const matching = widgets.map(([label, id]) => matches(`${label} ${id}`));

  /** @type {(page: Named) => Match[]} */
  const byWidget = (page) => {
    for (const state of run.statesOf.get(page.id) ?? []) {
      const hit = states[state].widgets?.find((widget) => matching[widget]);
      if (hit !== undefined) return [{ page, state, note: widgets[hit][0] || widgets[hit][1] }];
    }
    return [];
  };
  const state = Number(/^\s*#?(\d+)\s*$/.exec(query)?.[1]);
  const numbered = run.pages.get(states[state]?.page);
  return [
    ...(numbered ? [{ page: numbered, state, note: `state ${state}` }] : []),
    ...pages.filter(byName).map((page) => ({ page })),
    ...pages.filter((page) => !byName(page)).flatMap(byWidget),
  ];
}
