// The command's ways of writing things. A mark is what --put writes before a square: R, #, zebra@.

/** @typedef {Map<string, string>} Marks From the name of a square to its mark. */

/** @type {Map<string, string>} */
export const orthodox = new Map(
  Object.entries({ K: "king", Q: "queen", R: "rook", B: "bishop", N: "knight", P: "pawn" }),
);

/** @type {Map<string, {name: string, meaning: string}>} */
export const terrain = new Map([
  ["+", { name: "target", meaning: "must be covered, and a new piece may stand on it" }],
  ["*", { name: "enemy", meaning: "a target that blocks lines and attacks nothing" }],
  ["=", { name: "barred target", meaning: "must be covered, but no piece may stand on it" }],
  ["x", { name: "hole", meaning: "no piece may stand on it; lines pass over" }],
  ["#", { name: "wall", meaning: "no piece may stand on it; lines end there" }],
]);

/** @param {string} piece A letter or a name. @param {string} colour */
export function markOf(piece, colour) {
  const letter = [...orthodox].find((pair) => pair.includes(piece))?.[0];
  if (letter) return colour === "white" ? letter : letter.toLowerCase();
  return `${colour}-${piece}@`;
}

/** @param {string} mark */
export function nameOfMark(mark) {
  const piece = orthodox.get(mark.toUpperCase());
  if (piece) return `${orthodox.has(mark) ? "white" : "black"} ${piece}`;
  return terrain.get(mark)?.name ?? mark.replace("-", " ").replace("@", "");
}

/** @param {number} file From 0. @param {number} rank From 1. */
export function squareName(file, rank) {
  let letters = "";
  for (let n = file + 1; n > 0; n = Math.floor((n - 1) / 26)) {
    letters = String.fromCharCode(97 + ((n - 1) % 26)) + letters;
  }
  return letters + rank;
}

/** @param {Marks} marks */
export function writeMarks(marks) {
  return [...marks].map(([square, mark]) => mark + square).join(",");
}

/** @param {string} list @returns {Marks} */
export function readMarks(list) {
  const items = [...list.matchAll(/([^,@]+@|[^,])([a-z]+\d+)(?:,|$)/g)];
  return new Map(items.map(([, mark, square]) => [square, mark]));
}

/** @param {string} word */
function quoted(word) {
  return /^[\w,:@=.+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * The command that asks the same, for a POSIX shell.
 * @param {import("./api.js").Request} request
 */
export function commandOf({ question, weights, ...flags }) {
  const words = ["enprise", question];
  for (const [name, value] of Object.entries(flags)) {
    for (const item of [value].flat())
      words.push(`--${name}`, ...(item === true ? [] : [`${item}`]));
  }
  const command = words.map(quoted).join(" ");
  if (!weights) return command;
  return `printf '%s\\n' ${weights.split("\n").map(quoted).join(" ")} | ${command} --weights -`;
}

/** @param {import("./api.js").Request} request */
export function linkOf(request) {
  const pairs = Object.entries(request).map(([name, value]) => [name, [value].flat().join(" ")]);
  return `#${new URLSearchParams(pairs)}`;
}
