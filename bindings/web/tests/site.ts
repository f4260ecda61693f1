// Serves the built playground, which `PLAYGROUND` names, and opens it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join } from "node:path";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

/** The module gets no type of its own, as on many servers. */
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export const PHONE: BrowserContextOptions = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };
export const folder = process.env.PLAYGROUND ?? assert.fail("set PLAYGROUND to the folder that `build` wrote");

export async function openSite() {
  const server = createServer(async (request, response) => {
    const name = request.url?.endsWith("/") ? "index.html" : basename(request.url ?? "");
    const content = await readFile(join(folder, name)).catch(() => undefined);
    response.writeHead(content ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const home = `http://127.0.0.1:${(server.address() as AddressInfo).port}/some/folder/`;
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  const browser = await chromium.launch({ executablePath });

  /** Fails if the page throws, opens a dialog or asks for anything from elsewhere. */
  async function visit(state: Record<string, string>, use: (page: Page) => Promise<void>, device = {}) {
    const [context, faults] = [await browser.newContext(device), [] as string[]];
    const page = await context.newPage();
    page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 180_000));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
    context.on("request", (request) => request.url().startsWith(home) || faults.push(request.url()));
    try {
      await page.goto(`${home}#${new URLSearchParams(state)}`);
      await use(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  }
  return { visit, close: () => browser.close().then(() => server.close()) };
}

/** Waits until the page has finished its work, and shows these words in the box of the half in view. */
export async function says(page: Page, words: string | RegExp): Promise<void> {
  const box = page.locator("main:not([hidden]) .status");
  try {
    await box.and(page.locator('[aria-busy="false"]')).filter({ hasText: words }).waitFor({ state: "attached" });
  } catch {
    assert.fail(`expected ${words}, but the page says: ${await box.textContent()}`);
  }
}

export async function downloaded(page: Page, button: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: button }).click()]);
  return readFile(await file.path(), "utf8");
}
