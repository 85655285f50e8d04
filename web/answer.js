// Solving, stopping, and stepping through the solutions.
import * as api from "./api.js";
import { find, messageOf, onClick, say } from "./dom.js";
import { markOf } from "./notation.js";

const solveButton = find("solve", HTMLButtonElement);
const stopButton = find("stop", HTMLButtonElement);

/** @type {AbortController | undefined} */
let running;
let solveId = 0;
/** @type {api.Placed[][]} */
let solutions = [];
let shown = 0;
/** How many there are in all, where that is known. */
let total = "";
/** @type {(marks: import("./notation.js").Marks) => void} */
let onShow;

/** Drops the answer. The server ends a solve when its connection closes. */
export function forget() {
  running?.abort();
  solutions = [];
  total = "";
  for (const id of ["progress", "outcome", "notes"]) say(id, "");
  find("stepper", HTMLElement).hidden = true;
  finish();
}

function finish() {
  running = undefined;
  if (document.activeElement === stopButton) solveButton.focus();
  stopButton.disabled = true;
  say("progress", "");
}

/** @param {api.Placed[]} pieces */
function show(pieces) {
  onShow(new Map(pieces.map(({ piece, colour, square }) => [square, markOf(piece, colour)])));
}

function showPosition() {
  find("stepper", HTMLElement).hidden = solutions.length < 2;
  const isWhole = total === `${solutions.length}`;
  say("position", `Solution ${shown + 1} of ${isWhole ? "" : "the first "}${solutions.length}`);
}

/** @param {number} index */
function stepTo(index) {
  shown = (index + solutions.length) % solutions.length;
  show(solutions[shown]);
  showPosition();
}

/** @param {api.Progress} progress @param {api.Request} request */
function describe({ seconds, value, bound, fraction }, { question, fewest }) {
  const parts = [`Working for ${seconds.toFixed(1)} s.`];
  if (value !== null) parts.push(`Best so far: ${value}.`);
  if (bound !== null && bound !== value && question !== "place") {
    parts.push(
      `The answer is ${question === "cover" || fewest ? "at least" : "at most"} ${bound}.`,
    );
  }
  if (fraction !== null) parts.push(`About ${Math.floor(100 * fraction)}% counted.`);
  return parts.join(" ");
}

/** @param {api.SolveLine} line @param {api.Request} request */
function take({ id, notes, progress, listed, result, summary = "" }, request) {
  if (id !== undefined) {
    solveId = id;
    stopButton.disabled = false;
    say("notes", (notes ?? []).map((note) => `Note: ${note}.`).join(" "));
  }
  if (listed && solutions.push(listed.placement) === 1) stepTo(0);
  if (progress) say("progress", describe(progress, request));
  if (result) {
    total = result.count ?? "";
    const label = request.distinct ? "Solutions up to symmetry" : "Solutions";
    say("outcome", total ? `${summary}\n${label}: ${total}` : summary);
    find("outcome", HTMLElement).className = result.status;
    if (solutions.length === 0) show(result.placement ?? []);
  }
  if (!listed) showPosition();
}

/** @param {api.Request} request */
async function solve(request) {
  forget();
  show([]);
  const { signal } = (running = new AbortController());
  say("progress", "Working…");
  try {
    for await (const line of api.solve({ ...request, all: Boolean(request.count) }, signal)) {
      take(line, request);
    }
  } catch (error) {
    if (!signal.aborted) complain(error);
  }
  if (!signal.aborted) finish();
}

/** @param {unknown} error */
function complain(error) {
  say("outcome", `Not solved: ${messageOf(error)}`);
  find("outcome", HTMLElement).className = "stopped";
}

/** @param {() => api.Request} request @param {typeof onShow} showOnBoard */
export function start(request, showOnBoard) {
  onShow = showOnBoard;
  onClick("solve", () => solve(request()));
  onClick("stop", () => api.stop(solveId).catch(complain));
  onClick("previous", () => stepTo(shown - 1));
  onClick("next", () => stepTo(shown + 1));
}
