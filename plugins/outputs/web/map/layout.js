// Where each page goes. Screens are tall and apps are bushy, so a usual tree or layered layout is a ribbon too thin to
// read. These layouts wrap siblings into rows, as text wraps, and take linear time.

/** @typedef {import("./model.js").Spot} Spot */
/** @typedef {{ x: number, y: number }} Position */

/**
 * A rectangle of pages. `place` is told where its top left corner ends up.
 * @typedef {{ width: number, height: number, place: (x: number, y: number) => void }} Block
 */

/** A screenshot on the map. */
export const SHOT = { width: 90, height: 180 };
/** A screenshot with the room for its name, and for the links that pass above and beside it. */
export const CELL = { width: 128, height: 256 };
/** The room for a link to run down the left of wrapped rows. */
const TRUNK = 24;
/** The room for an activity's frame and name. */
const FRAME = 28;
/** The shape that the whole is fitted to, as width over height. */
const SHAPE = 1.6;
/** So many pages side by side are never wrapped. */
const SHORT_ROW = 10;

/**
 * @param {Block[]} blocks
 * @param {number} limit
 * @returns {Block & { rows: number }}
 */
function wrap(blocks, limit) {
  /** @type {[Block, Position][]} */
  const placed = [];
  let [x, y, width, height, rows] = [0, 0, 0, 0, 1];
  for (const block of blocks) {
    if (x > 0 && x + block.width > limit) [x, y, rows] = [0, height, rows + 1];
    placed.push([block, { x, y }]);
    x += block.width;
    [width, height] = [Math.max(width, x), Math.max(height, y + block.height)];
  }
  /** @type {Block["place"]} */
  const place = (left, top) => {
    for (const [block, at] of placed) block.place(left + at.x, top + at.y);
  };
  return { width, height, rows, place };
}

/**
 * Wraps the blocks, tallest first, at whichever of some widths lets them be shown largest.
 * @param {Block[]} blocks
 * @param {number} shortRow
 */
function pack(blocks, shortRow = SHORT_ROW) {
  const sorted = blocks.toSorted((a, b) => b.height - a.height);
  const area = sorted.reduce((sum, block) => sum + block.width * block.height, 0);
  const limits = [1, 1.15, 1.3, 1.5, 1.75, 2].map((stretch) => stretch * Math.sqrt(area * SHAPE));
  const tries = limits.map((limit) => wrap(sorted, Math.max(limit, shortRow * CELL.width)));
  const extent = (/** @type {Block} */ block) => Math.max(block.width, block.height * SHAPE);
  return tries.reduce((best, block) => (extent(block) < extent(best) ? block : best));
}

/**
 * @param {Spot} spot
 * @param {Map<string, Position>} positions
 * @returns {Block}
 */
function cell(spot, positions) {
  return { ...CELL, place: (x, y) => positions.set(spot.key, { x: x + CELL.width / 2, y }) };
}

/**
 * Each page above the pages that it leads to.
 * @param {Spot[]} spots
 */
export function flowLayout(spots) {
  /** @type {Map<string, Position>} */
  const positions = new Map();
  /** @type {(spot: Spot) => Block} */
  const tree = (spot) => {
    const own = cell(spot, positions);
    if (spot.children.length === 0) return own;
    const below = pack(spot.children.map(tree));
    // Above wrapped rows a page stands to the left, so that its links can run down beside them.
    const indent = below.rows > 1 ? (CELL.width + TRUNK) / 2 : 0;
    /** @type {Block["place"]} */
    const place = (x, y) => {
      own.place(below.rows > 1 ? x : x + (below.width - CELL.width) / 2, y);
      below.place(x + indent, y + CELL.height);
    };
    return { width: below.width + indent, height: below.height + CELL.height, place };
  };
  pack(spots.filter((spot) => !spot.parent).map(tree)).place(0, 0);
  return positions;
}

/**
 * The pages of each group together.
 * @param {Spot[][]} groups
 */
export function groupLayout(groups) {
  /** @type {Map<string, Position>} */
  const positions = new Map();
  const framed = groups.map((group) => {
    const cells = group.map((spot) => cell(spot, positions));
    const { width, height, place } = pack(cells, SHORT_ROW / 2);
    return { width: width + FRAME, height: height + FRAME, place };
  });
  pack(framed).place(0, 0);
  return positions;
}
