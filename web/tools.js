// The palette: what a click puts on a square.
import * as api from "./api.js";
import { find, make, say } from "./dom.js";
import { markOf, nameOfMark, orthodox, terrain } from "./notation.js";

/** @typedef {{mark: string, isNew: boolean, name: string, meaning: string}} Tool */

/** @type {Tool} */
export const eraser = {
  mark: "",
  isNew: false,
  name: "erase",
  meaning: "makes a square empty again",
};

/** @type {Tool[]} */
const terrainTools = [...terrain].map(([mark, words]) => ({ mark, isNew: false, ...words }));

/** @param {string} colour @param {string} meaning @returns {Tool[]} */
function fixedTools(colour, meaning) {
  const marks = [...orthodox.keys()].map((letter) => markOf(letter, colour));
  return marks.map((mark) => ({ mark, isNew: false, name: nameOfMark(mark), meaning }));
}

const yours = fixedTools("white", "a piece of yours that is already there");
const opposing = fixedTools("black", "an opposing piece, which is also a target");
const handKit = make("div", {});
let handKey = "";
export let current = terrainTools[0];

/** @param {Tool} tool */
function choose(tool) {
  current = tool;
  say("tool-hint", `${tool.name[0].toUpperCase()}${tool.name.slice(1)}: ${tool.meaning}.`);
}

/** The server draws each tool as a board of one square. @param {Tool} tool @param {string[]} define */
function button(tool, define) {
  const radio = make("input", { type: "radio", name: "tool", "aria-label": tool.name });
  radio.checked = tool.name === current.name;
  radio.addEventListener("change", () => choose(tool));
  const image = make("img", { alt: "" });
  image.addEventListener("load", () => URL.revokeObjectURL(image.src));
  const item = tool.mark && `${tool.mark}a1`;
  const what = tool.isNew
    ? { with: tool.mark.replace(/^(white|black)-|@/g, ""), placement: item }
    : { with: "Q", put: item };
  api.picture({ question: "cover", size: "1", coordinates: false, define, ...what }).then(
    (picture) => (image.src = URL.createObjectURL(picture)),
    () => (image.alt = "?"), // The board reports the cause.
  );
  return make("label", { title: tool.name }, radio, image);
}

/** @param {string} title @param {Tool[]} tools @param {string[]} define */
function kit(title, tools, define = []) {
  const buttons = make("div", { class: "kit" }, ...tools.map((tool) => button(tool, define)));
  return [make("div", { class: "hint" }, title), buttons];
}

/** The tool that a key stands for: its character in a grid file. @param {string} key */
export function forKey(key) {
  if (["Delete", "Backspace", ".", "-"].includes(key)) return eraser;
  return [...terrainTools, ...yours, ...opposing].find((tool) => tool.mark === key);
}

/**
 * Offers the pieces asked for, to be placed by hand.
 * @param {string[]} pieces
 * @param {import("./api.js").Problem} problem
 */
export function offer(pieces, { question, define = [] }) {
  const colours = question === "peace" ? ["white", "black"] : ["white"];
  const key = JSON.stringify([pieces, colours, define]);
  if (key === handKey) return;
  handKey = key;
  const meaning = "place pieces by hand, and they are checked as you go";
  const tools = colours
    .flatMap((colour) => pieces.map((piece) => markOf(piece, colour)))
    .map((mark) => ({ mark, isNew: true, name: `new ${nameOfMark(mark)}`, meaning }));
  if (current.isNew) choose(tools.find(({ name }) => name === current.name) ?? tools[0]);
  handKit.replaceChildren(...kit("Try by hand", tools, define));
}

export function start() {
  find("tools", HTMLElement).append(
    make("div", {}, ...kit("Squares", [...terrainTools, eraser])),
    make("div", {}, ...kit("Your pieces", yours)),
    make("div", {}, ...kit("Opposing pieces", opposing)),
    handKit,
  );
  choose(current);
}
