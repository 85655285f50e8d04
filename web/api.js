// The server's calls, which docs/browser.md describes.

/**
 * @typedef {object} Problem
 * @property {string} question
 * @property {string} size
 * @property {string} with
 * @property {string} [put]
 * @property {string[]} [define]
 * @property {string} [targets]
 * @property {string} [wrap]
 * @property {string} [weights]
 * @property {boolean} [xray]
 * @property {boolean} [total]
 * @property {boolean} [independent]
 * @property {boolean} [fewest]
 *
 * @typedef {Problem & {count?: boolean, distinct?: boolean}} Request
 * @typedef {{title: string, summary: string, request: Request, origin?: string, explanation?: string}} Preset
 * @typedef {{pieces: string[], limits: {side: number}, contests: Preset[]}} About
 * @typedef {{piece: string, colour: string, square: string}} Placed
 * @typedef {{seconds: number, value: ?number, bound: ?number, fraction: ?number}} Progress
 * @typedef {{status: string, placement: ?Placed[], count?: ?string}} Result
 *
 * @typedef {object} SolveLine
 * @property {number} [id]
 * @property {string[]} [notes]
 * @property {Progress} [progress]
 * @property {{placement: Placed[]}} [listed]
 * @property {Result} [result]
 * @property {string} [summary]
 * @property {string} [error]
 */

const lostServer = "The server does not answer. Is “enprise serve” still running?";

/**
 * @param {string} name
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
async function call(name, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const init = body ? { method: "POST", headers, body: JSON.stringify(body), signal } : {};
  const response = await fetch(`api/${name}`, init).catch((cause) => {
    throw new Error(lostServer, { cause });
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/** @returns {Promise<About>} */
export async function about() {
  return (await call("about")).json();
}

/**
 * @param {{board?: string, size?: string, put?: string, legend?: string, define?: string[]}} body
 * @returns {Promise<{size: string, put: string, notes: string[]}>}
 */
export async function board(body) {
  return (await call("board", body)).json();
}

/**
 * @param {Problem & {placement: string}} body
 * @returns {Promise<{valid: boolean, value: ?number, reason: ?string}>}
 */
export async function check(body) {
  return (await call("check", body)).json();
}

/** @param {Problem & {placement?: string, attack_lines?: boolean, heat_map?: boolean, coordinates?: boolean}} body */
export async function picture(body) {
  return (await call("picture", body)).blob();
}

/** @param {number} id */
export async function stop(id) {
  await call("stop", { id });
}

/**
 * The lines of a solve as they come, up to its result.
 * @param {Request & {all: boolean}} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<SolveLine>}
 */
export async function* solve(body, signal) {
  const response = await call("solve", body, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const chunk = await reader?.read().catch(() => undefined);
    if (!chunk || chunk.done) throw new Error(lostServer);
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const text of lines) {
      /** @type {SolveLine} */
      const line = JSON.parse(text);
      signal.throwIfAborted();
      if (line.error) throw new Error(line.error);
      yield line;
      if (line.result) return;
    }
  }
}
