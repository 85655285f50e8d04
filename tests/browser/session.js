// One server and one Chromium for a file of tests, and the user's verbs on a page.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";

export const build = path.join(import.meta.dirname, "../../build");
let server, browser, address;

function findChromium() {
  const folders = process.env.PATH.split(path.delimiter);
  const found =
    process.env.CHROMIUM ?? folders.map((f) => path.join(f, "chromium")).find(existsSync);
  assert.ok(found, "put chromium on the PATH, or name it in CHROMIUM");
  return found;
}

export async function startServer() {
  const child = spawn(path.join(build, "enprise"), ["serve", "--port", "0", "--threads", "1"]);
  const [line] = await once(child.stdout, "data");
  return [child, `${line}`.trim()];
}

before(async () => {
  [server, address] = await startServer();
  browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-quic"] });
});

after(async () => {
  server?.kill();
  await browser?.close();
});

/** Runs a line as a shell would, with the built command on the PATH. */
export function shell(line) {
  const env = { ...process.env, PATH: build + path.delimiter + process.env.PATH };
  return execFileSync("sh", ["-c", line], { env, encoding: "utf8", stdio: "pipe" });
}

/** Opens the page. The test fails if a script throws or anything is fetched from elsewhere. */
export async function open(t, { link = address, hash = "", ...device } = {}) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 860 },
    permissions: ["clipboard-read", "clipboard-write"],
    ...device,
  });
  const page = await context.newPage();
  page.setDefaultTimeout(20_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (entry) => /Content Security/.test(entry.text()) && faults.push(entry.text()));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(link).origin) faults.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const settle = () => page.locator("body[aria-busy=false]").waitFor();
  const user = {
    page,
    settle,
    square: (name) => page.locator(`[data-square="${name}"]`),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    pick: (name) => page.getByRole("radio", { name, exact: true }).check(),
    sees: (id, hasText) => page.locator(`#${id}`, { hasText }).waitFor(),
    text: (id) => page.locator(`#${id}`).textContent(),
    async example(label) {
      await page.getByLabel("Example").selectOption({ label });
      await user.sees("story-title", label);
    },
    async paint(tool, ...squares) {
      await user.pick(tool);
      for (const name of squares) await user.square(name).click();
    },
    /** The squares whose names, as a screen reader hears them, hold these words. */
    async holding(words) {
      await settle();
      const cells = page.locator(`[role=gridcell][aria-label*=", ${words}"]`);
      return (await cells.evaluateAll((all) => all.map((cell) => cell.dataset.square))).sort();
    },
    async screenshot(name) {
      await settle();
      await page.screenshot({
        path: path.join(build, "screenshots", `${name}.png`),
        fullPage: true,
      });
    },
  };
  await page.goto(link + hash);
  await settle();
  return user;
}
