// A run's data, with the look-ups that the sections share.

/**
 * Where the page is being read.
 * @typedef {object} Place
 * @property {boolean} hasFiles Whether the run's other files are beside it.
 * @property {string} folder The run's folder, quoted for a shell.
 * @property {boolean} [going] Whether the run is known to be going on.
 * @property {(state: number) => void} [reproduce] Has the device go to a state, on the live page.
 */

export class Run {
  /**
   * @param {Data} data
   * @param {Place} place
   */
  constructor(data, place) {
    this.data = data;
    this.place = place;
    this.pages = new Map(data.pages.map((page) => [page.id, page]));
    this.statesOf = Map.groupBy(data.states.keys(), (state) => data.states[state].page);
    this.linksFrom = Map.groupBy(data.links, (link) => link.from);
    this.linksTo = Map.groupBy(data.links, (link) => link.to);
    this.findingsOn = Map.groupBy(data.findings, (finding) => finding.page);
    /** The display that each state's picture shows. A long run stores the later ones smaller. */
    this.displays = new Map(data.states.map(({ picture, size }) => [picture, size]));
  }

  /** @param {string | null | undefined} page */
  nameOf(page) {
    return page ? (this.pages.get(page)?.name ?? page) : "Outside the app";
  }

  /**
   * The shortest known way to a state from a fresh install.
   * @param {number} state
   * @returns {Move[]}
   */
  wayTo(state) {
    const { states } = this.data;
    const moves = [];
    for (let way = states[state]?.way; way && moves.length < states.length; way = states[way[0]].way) {
      const { page, size } = states[way[0]];
      moves.push({ ...way[1], page, size });
    }
    return moves.reverse().map((move, index) => ({ ...move, number: index + 1 }));
  }
}
