// The form that holds the question, the pieces and the rules.
import { find, make, onClick } from "./dom.js";
import { orthodox } from "./notation.js";

const form = find("ask", HTMLFormElement);
const recruitList = find("recruits", HTMLElement);
const switches = ["xray", "total", "independent", "fewest", "count", "distinct"];

/** @type {{number: HTMLInputElement, piece: HTMLSelectElement, shade: HTMLSelectElement, remove: HTMLElement}[]} */
let recruits = [];
/** @type {string[]} */
let builtIn = [];

/** @param {string} name */
function field(name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/** Blanks inside a leap such as (1, 4) do not part two definitions. */
export function definitions() {
  return field("define").value.match(/(?:\([^)]*\)|\S)+/g) ?? [];
}

/** @param {HTMLSelectElement} select @param {string} chosen */
function offerPieces(select, chosen) {
  const own = definitions().flatMap((definition) => definition.match(/^[^=]+(?==.)/) ?? []);
  const names = [...new Set([...builtIn, ...own, chosen])];
  if (names.join() === [...select.options].map((option) => option.value).join()) return;
  select.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosen)));
}

/** @param {string} item One item of --with, such as 2Q or bishop:light. */
function addRecruit(item) {
  const [, number, name, shade] = /^(\d*)\s*(.*?)(:light|:dark)?$/s.exec(item) ?? [];
  const recruit = {
    number: make("input", { type: "number", min: "0", value: number, "aria-label": "How many" }),
    piece: make("select", { "aria-label": "Piece" }),
    shade: make(
      "select",
      { "aria-label": "On which squares" },
      new Option("anywhere", ""),
      new Option("on light", ":light"),
      new Option("on dark", ":dark"),
    ),
    remove: make("button", { type: "button", "aria-label": "Remove this kind" }, "×"),
  };
  offerPieces(recruit.piece, orthodox.get(name) ?? name);
  recruit.shade.value = shade ?? "";
  const row = make("div", { class: "recruit" }, ...Object.values(recruit));
  recruit.remove.addEventListener("click", () => {
    recruits = recruits.filter((other) => other !== recruit);
    row.remove();
    recruits[0].piece.focus();
    form.dispatchEvent(new Event("input"));
  });
  recruits.push(recruit);
  recruitList.append(row);
  return recruit;
}

/** Hides what the question has no use for. What is hidden keeps its value, but is not read. */
function tidy() {
  const question = field("question").value;
  for (const part of form.querySelectorAll("[data-for]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-for")?.split(" ").includes(question));
  }
  find("distinct", HTMLElement).hidden = !field("count").checked;
  const isArmy = question !== "cover" || recruits.some(({ number }) => number.value);
  recruits.forEach(({ number, piece, remove }, index) => {
    piece.parentElement?.toggleAttribute("hidden", question === "peace" && index > 0);
    number.hidden = question === "pack" || question === "peace";
    number.placeholder = isArmy ? "1" : "any";
    remove.hidden = recruits.length === 1 || question === "peace";
    offerPieces(piece, piece.value);
  });
}

/** @param {Element} control */
function applies(control) {
  return !control.closest("[hidden]");
}

/** The names of the pieces asked for. */
export function pieces() {
  return [
    ...new Set(recruits.filter(({ piece }) => applies(piece)).map(({ piece }) => piece.value)),
  ];
}

/**
 * All of a request but its board, without the fields that have their defaults.
 * @returns {Omit<import("./api.js").Request, "size">}
 */
export function read() {
  const items = recruits
    .filter(({ piece }) => applies(piece))
    .map(
      ({ number, piece, shade }) =>
        (applies(number) ? number.value : "") + piece.value + shade.value,
    );
  const texts = ["targets", "wrap", "weights"].map(field).filter(applies);
  const flags = switches.map(field).filter((flag) => applies(flag) && flag.checked);
  return {
    question: field("question").value,
    with: items.join(","),
    ...(definitions().length > 0 && { define: definitions() }),
    ...Object.fromEntries(
      texts.map(({ name, value }) => [name, value.trim()]).filter(([, value]) => value),
    ),
    ...Object.fromEntries(flags.map(({ name }) => [name, true])),
  };
}

/** @param {URLSearchParams} link */
export function write(link) {
  form.reset();
  for (const name of ["question", "targets", "wrap", "define", "weights"]) {
    if (link.has(name)) field(name).value = link.get(name) ?? "";
  }
  for (const name of switches) field(name).checked = link.get(name) === "true";
  recruits = [];
  recruitList.replaceChildren();
  for (const item of (link.get("with") || "queen").split(",").slice(0, 64)) addRecruit(item);
  const rules = find("rules", HTMLDetailsElement);
  rules.open = [...rules.querySelectorAll("input, textarea, [name=wrap]")].some((control) =>
    link.has(control.getAttribute("name") ?? ""),
  );
  tidy();
}

/** @param {string[]} names The built-in pieces. @param {() => void} onChange */
export function start(names, onChange) {
  builtIn = names;
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    tidy();
    onChange();
  });
  onClick("add-recruit", () => {
    addRecruit(builtIn.find((name) => !pieces().includes(name)) ?? "queen").piece.focus();
    form.dispatchEvent(new Event("input"));
  });
}
