// The board: the server's picture, under a grid of clear squares that take clicks and keys.
import { find, make } from "./dom.js";
import { nameOfMark, squareName, writeMarks } from "./notation.js";
import * as tools from "./tools.js";

const grid = find("squares", HTMLElement);
/** The side of a square in the picture's units. */
const unit = 100;

/** @type {HTMLElement[][]} */
let cells = [];
/** What is painted. @type {import("./notation.js").Marks} */
let given = new Map();
/** The new pieces, whether the solver's or the user's. @type {import("./notation.js").Marks} */
let placed = new Map();

export function read() {
  const [rows, columns] = [cells.length, cells[0].length];
  const size = rows === columns ? `${rows}` : `${rows}x${columns}`;
  return { size, ...(given.size > 0 && { put: writeMarks(given) }) };
}

export function placement() {
  return writeMarks(placed);
}

/** @param {import("./notation.js").Marks} marks */
export function setGiven(marks) {
  given = marks;
}

/** @param {import("./notation.js").Marks} marks */
export function setPlaced(marks) {
  placed = marks;
}

/** Keeps what stands on the squares that remain. @param {number} rows @param {number} columns */
export function resize(rows, columns) {
  cells = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, file) =>
      make("div", {
        role: "gridcell",
        tabindex: "-1",
        "data-square": squareName(file, rows - row),
      }),
    ),
  );
  cells[0][0].tabIndex = 0;
  grid.replaceChildren(...cells.map((row) => make("div", { role: "row" }, ...row)));
  const squares = new Set(cells.flat().map(squareOf));
  [given, placed] = [given, placed].map(
    (marks) => new Map([...marks].filter(([at]) => squares.has(at))),
  );
}

/** @param {Blob} picture Of the board as it is now. */
export async function show(picture) {
  const box = /viewBox="([^"]*)"/.exec(await picture.slice(0, 400).text())?.[1] ?? "";
  const [x, y, width, height] = box.split(" ").map(Number);
  const image = find("picture", HTMLImageElement);
  URL.revokeObjectURL(image.src);
  image.src = find("download", HTMLAnchorElement).href = URL.createObjectURL(picture);
  const { style } = find("board", HTMLElement);
  style.setProperty("--aspect", `${width / height}`);
  style.setProperty("--columns", `${cells[0].length}`);
  Object.assign(grid.style, {
    left: `${(-100 * x) / width}%`,
    top: `${(-100 * y) / height}%`,
    width: `${(100 * unit * cells[0].length) / width}%`,
    height: `${(100 * unit * cells.length) / height}%`,
  });
  for (const cell of cells.flat()) {
    const square = squareOf(cell);
    const [fixed, added] = [given.get(square), placed.get(square)];
    const words = [square, fixed && nameOfMark(fixed), added && `new ${nameOfMark(added)}`];
    cell.ariaLabel = words.filter(Boolean).join(", ");
  }
}

/** @param {EventTarget | null} target */
function squareOf(target) {
  return (target instanceof HTMLElement && target.dataset.square) || "";
}

/** The current tool, or its eraser where the square holds its mark already. @param {string} square */
function toolFor(square) {
  const tool = tools.current;
  return (tool.isNew ? placed : given).get(square) === tool.mark ? { ...tool, mark: "" } : tool;
}

/** @param {KeyboardEvent} event @returns {boolean} Whether the key moves the focus. */
function moveFocus({ key, target }) {
  /** @type {Record<string, number[] | undefined>} */
  const steps = {
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
  };
  const step = steps[key];
  if (!step) return false;
  const row = cells.findIndex((line) => line.some((cell) => cell === target));
  const column = cells[row].findIndex((cell) => cell === target);
  cells[row + step[0]]?.[column + step[1]]?.focus();
  return true;
}

/** @param {(isNew: boolean) => void} onPaint Told whether only the new pieces changed. */
export function start(onPaint) {
  /** @param {string} square @param {import("./tools.js").Tool} tool */
  const paint = (square, tool) => {
    if (!square) return;
    const isNew = tool.isNew || (tool === tools.eraser && placed.has(square));
    placed.delete(square);
    if (!isNew) given.delete(square);
    if (tool.mark) (isNew ? placed : given).set(square, tool.mark);
    onPaint(isNew);
  };
  // A mouse paints as it drags. A finger only taps, so that the page still scrolls.
  /** @type {import("./tools.js").Tool | undefined} */
  let dragged;
  let byMouse = false;
  grid.addEventListener("pointerdown", (event) => {
    byMouse = event.pointerType === "mouse" && event.button === 0;
    dragged = byMouse ? toolFor(squareOf(event.target)) : undefined;
    if (dragged) paint(squareOf(event.target), dragged);
  });
  grid.addEventListener("pointerover", (event) => {
    if (event.buttons !== 1) dragged = undefined;
    if (dragged) paint(squareOf(event.target), dragged);
  });
  grid.addEventListener("click", (event) => {
    if (!byMouse) paint(squareOf(event.target), toolFor(squareOf(event.target)));
    byMouse = false;
  });
  grid.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey) return;
    const square = squareOf(event.target);
    const tool = [" ", "Enter"].includes(event.key) ? toolFor(square) : tools.forKey(event.key);
    if (tool) paint(square, tool);
    if (tool || moveFocus(event)) event.preventDefault();
  });
  // The board is one stop for the Tab key, which comes back to the same square.
  grid.addEventListener("focusin", ({ target }) => {
    grid.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    if (target instanceof HTMLElement) target.tabIndex = 0;
  });
}
