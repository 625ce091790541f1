// Who gave a point to whom, worked out from the counters that moved together.

/**
 * @typedef {{ holder: string, change: number }} Move
 * @typedef {{ from: string | null, to: string | null }} Trip null is the middle of the table
 */

const MOST_EACH = 6; // more could not be counted by eye

/**
 * One trip a point. What one holder loses goes to another who gains; the rest comes from or goes to the table.
 * @param {Move[]} moves
 * @returns {Trip[]}
 */
export function trips(moves) {
  /** @param {number} sign */
  const holders = (sign) =>
    moves.flatMap(({ holder, change }) =>
      Array(Math.max(0, Math.min(change * sign, MOST_EACH))).fill(holder),
    );
  const takers = holders(1);
  const given = holders(-1).map((from) => {
    const taker = takers.findIndex((holder) => holder !== from);
    return { from, to: taker < 0 ? null : takers.splice(taker, 1)[0] };
  });
  return [...given, ...takers.map((to) => ({ from: null, to }))];
}
