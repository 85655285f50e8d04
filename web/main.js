// Joins the parts. The address always holds the problem, so a link or a reload restores it.
import * as answer from "./answer.js";
import * as api from "./api.js";
import * as board from "./board.js";
import { find, make, messageOf, onClick, say } from "./dom.js";
import { commandOf, linkOf, readMarks } from "./notation.js";
import { classics } from "./presets.js";
import * as question from "./question.js";
import * as tools from "./tools.js";

const rows = find("rows", HTMLInputElement);
const columns = find("columns", HTMLInputElement);
const attackLines = find("attack-lines", HTMLInputElement);
const heatMap = find("heat-map", HTMLInputElement);
const presetMenu = find("preset", HTMLSelectElement);

/** Whether the new pieces on the board are the user's own. */
let byHand = false;
let drawing = false;
let outOfDate = false;

/** @returns {api.Request} */
function request() {
  return { ...board.read(), ...question.read() };
}

/** @param {api.Problem & {placement: string}} attempt */
async function judge(attempt) {
  const { valid, value, reason } = await api.check(attempt);
  const unit = attempt.question === "best" ? "Targets covered" : "Pieces";
  const label = attempt.weights ? "Worth" : attempt.question === "peace" ? "Pieces a side" : unit;
  find("verdict", HTMLElement).className = valid ? "" : "invalid";
  return valid ? `Your placement is valid. ${label}: ${value}.` : `Not valid yet: ${reason}.`;
}

async function draw() {
  const { count, distinct, ...problem } = request();
  const attempt = { ...problem, placement: board.placement() };
  const style = { attack_lines: attackLines.checked, heat_map: heatMap.checked };
  try {
    await board.show(await api.picture({ ...attempt, ...style }));
    say("verdict", byHand && attempt.placement ? await judge(attempt) : "");
    say("error", "");
  } catch (error) {
    say("verdict", "");
    say("error", messageOf(error));
    // The board can often be drawn even though the question has a fault.
    await api.picture({ question: "cover", with: "Q", ...board.read() }).then(board.show, () => {});
  }
}

/** One picture is fetched at a time, and the last is of the latest state. */
async function redraw() {
  outOfDate = true;
  if (drawing) return;
  drawing = true;
  document.body.ariaBusy = "true";
  while (outOfDate) {
    outOfDate = false;
    await draw();
    history.replaceState(null, "", linkOf(request()));
  }
  drawing = false;
  document.body.ariaBusy = "false";
}

function changed() {
  answer.forget();
  if (!byHand) board.setPlaced(new Map());
  presetMenu.value = "";
  find("story", HTMLElement).hidden = true;
  tools.offer(question.pieces(), request());
  say("command", commandOf(request()));
  say("copied", "");
  return redraw();
}

/** @param {{size: string, put: string}} contents As the server writes them. */
function setBoard({ size, put }) {
  [rows.value, columns.value] = size.split("x");
  board.resize(rows.valueAsNumber, columns.valueAsNumber);
  board.setGiven(readMarks(put));
  byHand = false;
}

/** @param {string} hash */
async function load(hash) {
  const link = new URLSearchParams(hash.slice(1));
  question.write(link);
  const contents = { size: link.get("size") ?? "8", put: link.get("put") ?? "" };
  let fault = "";
  try {
    setBoard(
      await api.board({
        ...contents,
        define: contents.put.includes("@") ? question.definitions() : [],
      }),
    );
  } catch (error) {
    setBoard({ size: "8x8", put: "" });
    fault = `The link's board cannot be read: ${messageOf(error)}`;
  }
  await changed();
  if (fault) say("error", fault);
}

/** @param {api.Preset[]} contests */
function startPresets(contests) {
  /** @param {string} label @param {api.Preset[]} presets */
  const group = (label, presets) =>
    make("optgroup", { label }, ...presets.map(({ title }) => new Option(title)));
  presetMenu.append(group("From contests", contests), group("Classics", classics));
  onClick("explain", () => find("explanation", HTMLDialogElement).showModal());
  presetMenu.addEventListener("change", async () => {
    const preset = [...contests, ...classics].find(({ title }) => title === presetMenu.value);
    if (!preset) return;
    await load(linkOf(preset.request));
    presetMenu.value = preset.title;
    say("story-title", preset.origin ? `${preset.title} (${preset.origin})` : preset.title);
    say("story-summary", preset.summary);
    say("story-text", preset.explanation ?? "");
    find("explain", HTMLElement).hidden = !preset.explanation;
    find("story", HTMLElement).hidden = false;
  });
}

function startPasting() {
  const dialog = find("paste", HTMLDialogElement);
  onClick("open-paste", () => dialog.showModal());
  onClick("close-paste", () => dialog.close());
  dialog.addEventListener("close", () => say("paste-error", ""));
  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      const contents = await api.board({
        board: find("paste-text", HTMLTextAreaElement).value,
        legend: find("paste-legend", HTMLInputElement).value,
        define: question.definitions(),
      });
      setBoard(contents);
      changed();
      say("notes", contents.notes.map((note) => `Note: ${note}.`).join(" "));
      dialog.close();
    } catch (error) {
      say("paste-error", messageOf(error));
    }
  });
}

/** @param {number} longestSide */
function startBoard(longestSide) {
  rows.max = columns.max = `${longestSide}`;
  const size = find("size", HTMLFormElement);
  size.addEventListener("submit", (event) => event.preventDefault());
  // Not on each key: the 1 on the way to 12 would wipe most of the board.
  size.addEventListener("change", () => {
    if (!size.reportValidity()) return;
    board.resize(rows.valueAsNumber, columns.valueAsNumber);
    changed();
  });
  onClick("clear", () => {
    board.setGiven(new Map());
    byHand = false;
    changed();
  });
  board.start((isNew) => {
    byHand ||= isNew;
    return isNew ? redraw() : changed();
  });
  for (const box of [attackLines, heatMap]) box.addEventListener("change", redraw);
}

/** @param {string} what @param {string} text */
async function copy(what, text) {
  const done = navigator.clipboard.writeText(text).then(() => `${what} copied.`);
  say("copied", await done.catch(() => "The browser refused; select the text and copy it."));
}

try {
  const about = await api.about();
  tools.start();
  question.start(about.pieces, changed);
  answer.start(request, (marks) => {
    byHand = false;
    board.setPlaced(marks);
    redraw();
  });
  startBoard(about.limits.side);
  startPresets(about.contests);
  startPasting();
  onClick("copy-command", () => copy("Command", commandOf(request())));
  onClick("copy-link", () => copy("Link", new URL(linkOf(request()), location.href).href));
  addEventListener("hashchange", () => load(location.hash));
  await load(location.hash);
} catch (error) {
  say("error", messageOf(error));
}
