// What a token's label says, in the room that its neighbours leave it. Lengths are in letters.

const WIDEST = 13;

/** @param {string} text */
const length = (text) => [...text].length;

/**
 * @param {string} text
 * @param {number} most
 */
export const clipped = (text, most) =>
  length(text) > most ? `${[...text].slice(0, most - 1).join("")}…` : text;

/** @param {string} name */
export function initials(name) {
  const words = name.split(/\s+/).filter(Boolean);
  const last = words.length > 1 ? words[words.length - 1] : "";
  return ([...words[0]][0] + (/^\d{1,2}$/.test(last) ? last : ([...last][0] ?? ""))).toUpperCase();
}

/**
 * The whole name if it fits, on two lines if need be; else the short name. A number is always kept.
 * @param {string} name
 * @param {string} shortName
 * @param {{ across: number, lines: number }} room
 * @returns {string[]} its lines
 */
export function label(name, shortName, { across, lines }) {
  const words = name.split(/\s+/);
  const splits = words
    .slice(1)
    .map((_, n) => [words.slice(0, n + 1).join(" "), words.slice(n + 1).join(" ")]);
  const widest = (/** @type {string[]} */ form) => Math.max(...form.map(length));
  const halves = lines > 1 ? splits.sort((a, b) => widest(a) - widest(b)).slice(0, 1) : [];
  const number = name.match(/ \d+$/)?.[0] ?? "";
  const most = Math.floor(Math.min(across, lines > 1 ? WIDEST : WIDEST + 4));
  const fitting = [[name], ...halves].find((form) => widest(form) <= most);
  if (fitting) return fitting;
  // An ellipsis would save nothing on a word that is one letter too long.
  if (length(shortName + number) <= most + 1) return [shortName + number];
  if (most - number.length >= 5) return [clipped(shortName, most - number.length) + number];
  return [initials(name)];
}
