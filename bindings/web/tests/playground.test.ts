import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { downloaded, folder, openSite, PHONE, says } from "./site.ts";

const { visit, close } = await openSite();
after(close);

const DRAFT = "A A B B B\nA A B C C\nD D B C C\nD D D E C\nD E E C C\n";
const EDITING = { tab: "puzzles", mode: "edit" };

const pick = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const square = (page: Page, board: string, name: string) => page.locator(`#${board} [data-square="${name}"]`);

test("the folder is under 2 MB compressed", () => {
  const sizes = readdirSync(folder).map((name) => gzipSync(readFileSync(join(folder, name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total < 2e6, `${total} bytes`);
});

test("it opens on a solved board, and takes givens, walls and parameters", () =>
  visit({}, async (page) => {
    await says(page, "Solved");
    assert.equal(await page.locator('#board use[*|href^="#piece"]').count(), 8);
    await pick(page, "Count");
    await says(page, "92 solutions, 12 distinct");
    await square(page, "board", "a1").click();
    await says(page, /^[^\d]*4 solutions/);
    await page.reload();
    await says(page, /^[^\d]*4 solutions/);
    await square(page, "board", "b2").click();
    await pick(page, "Solve");
    await press(page, "Why not?");
    await says(page, "cannot all hold");

    await press(page, "Clear");
    await pick(page, "Count");
    await page.getByRole("spinbutton", { name: "n" }).fill("4");
    await page.keyboard.press("Enter");
    await says(page, "2 solutions");
    await pick(page, "wall");
    await square(page, "board", "a2").click();
    await square(page, "board", "a3").click();
    await says(page, "No solution");
    assert.match(page.url(), /walls=a2%2Ca3/);
  }));

test("it steps through the solutions, compares the engines and gives files", () =>
  visit({ params: "n=4", ask: "browse" }, async (page) => {
    await says(page, "Solution 1");
    const first = await downloaded(page, "Picture (SVG)");
    await press(page, "Next solution");
    await says(page, "Solution 2");
    assert.ok(first.startsWith("<svg") && first !== (await downloaded(page, "Picture (SVG)")));
    await press(page, "Next solution");
    await says(page, "Solution 2 of 2");
    await pick(page, "Compare");
    await says(page, /agree.*varisat: 2 boards.*backtrack: 2 boards/);
    assert.match(await downloaded(page, "Formula (DIMACS)"), /^p cnf \d+ \d+$/m);
  }));

test("counts are exact in 32 bits", async () => {
  // OEIS A000170, A063443 and A002564; the 560 boards are the 35 classes of A260680, in 16 forms each.
  const published = [
    ["nqueens", "n=13", "73712 solutions, 9233 distinct"],
    ["all-kings", "n=12", "69645620389200894313 solutions"],
    ["min-domination", "n=8", "4860 solutions, 638 distinct"],
    ["peaceable", "n=6", "560 solutions"],
  ] as const;
  for (const [model, params, words] of published) {
    await visit({ model, params, ask: "count" }, (page) => says(page, words));
  }
});

test("a fault in the rules is marked at its place", () =>
  visit({}, async (page) => {
    await page.locator(".cm-content").fill('board = { size = 5 }\npieces = { queen = 5 }\nrules = ["no-atack"]');
    await says(page, "did you mean `no-attack`?");
    assert.equal(await page.locator(".cm-lintRange-error").innerText(), '"no-atack"');
    await page.reload();
    await page.locator(".cm-lintRange-error").waitFor();
  }));

test("long work shows progress, and can be stopped", () =>
  visit({ params: "n=22", ask: "count" }, async (page) => {
    await page.getByText(/Counting.*at least \d+ found/).waitFor();
    await press(page, "Stop");
    await says(page, "Stopped before the search was complete: at least");
    await pick(page, "Solve");
    await says(page, "Solved");
  }));

test("running out of memory is a message, and the model stays", () =>
  // Every solution that was stepped over is kept, and nothing estimates those.
  visit({ toml: "board.size = 100\npieces.stone = 5000", ask: "browse", index: "1000000000" }, async (page) => {
    await says(page, "needs more memory");
    await pick(page, "Solve");
    await says(page, "Solved");
    assert.match(await page.locator(".cm-content").innerText(), /stone = 5000/);
  }));

test("text from an address stays text", async () => {
  const markup = "<img src=x onerror=alert(1)></title></svg><script>alert(2)</script>";
  const toml = `about = "${markup}"\nboard = { size = 2 }\npieces = { rook = { count = 1, symbol = "<" } }`;
  const states: Record<string, string>[] = [
    { toml },
    { toml: markup },
    { at: markup },
    { params: `${markup}=1` },
    { ...EDITING, puzzle: `${markup}\n${DRAFT}` },
    { tab: "puzzles", puzzle: "<b>x <b>x\n<i>y <i>y", moves: markup },
  ];
  for (const state of states) {
    await visit(state, async (page) => {
      await says(page, /./);
      for (const frame of page.frames()) {
        assert.equal(await frame.locator("main img, b, i, main script").count(), 0);
      }
    });
  }
  await visit({ toml }, (page) => page.locator("#about", { hasText: markup }).waitFor());
});

test("the board works by keyboard", () =>
  visit({ ask: "count" }, async (page) => {
    await says(page, "92 solutions");
    await page.locator("#board").focus();
    for (const key of ["ArrowRight", "ArrowDown", "Space"]) {
      await page.keyboard.press(key);
    }
    await says(page, "16 solutions");
    assert.match(page.url(), /at=queen%3Ab7/);
  }));

test("a new puzzle is played to its end on a phone, and a reload keeps the moves", () =>
  visit(
    { tab: "puzzles", size: "5", grade: "easy" },
    async (page) => {
      const player = page.frameLocator("#player");
      await player.locator('[data-name="c3"]').tap();
      await page.waitForURL(/moves=/);
      await page.reload();
      await player.locator('[data-name="c3"] use').first().waitFor({ state: "attached" });
      await player.locator("#restart").tap();
      for (let taps = 0; taps < 100 && (await player.locator("#hint").isEnabled()); taps++) {
        await player.locator("#hint").tap();
      }
      assert.equal(await player.locator("#status").innerText(), "Solved!");
      for (const tab of ["Make your own", "Explore"]) {
        await page.getByRole("radio", { name: tab }).press("Space");
        await says(page, /Unique|Solved/);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 375));
      }
    },
    PHONE,
  ));

test("a pasted draft is checked, painted and repaired", () =>
  visit(EDITING, async (page) => {
    await page.locator("#puzzle-text").fill(DRAFT);
    await says(page, "Not unique");
    await pick(page, "C");
    await square(page, "canvas", "e5").click();
    await says(page, /Unique.*by our own measure/);
    assert.match(await page.locator("#puzzle-text").inputValue(), /^A A B B C$/m);
    await pick(page, "B");
    await square(page, "canvas", "d5").dragTo(square(page, "canvas", "e5"));
    await says(page, "Not unique");
    await press(page, "Make it unique");
    await says(page, /Unique.*by our own measure.*The repair changed/);
    assert.ok((await downloaded(page, "For print")).startsWith("<svg"));
  }));

test("a link brings its genre, and one that is cut short says so", () =>
  visit(EDITING, async (page) => {
    await page.locator("#puzzle-text").fill("https://puzz.link/p?akari/4/3/k9");
    await says(page, "cut short");
    await page.locator("#puzzle-text").fill("https://puzz.link/p?akari/4/3/k9.j");
    await says(page, /Unique|Not unique|No solution/);
    assert.equal(await page.locator("#genre").inputValue(), "akari");
  }));

test("what a change replaces can be brought back", async () => {
  await visit({ ...EDITING, puzzle: DRAFT }, async (page) => {
    await says(page, "Not unique");
    await press(page, "Start from a blank grid");
    await says(page, "Paint 6 more regions");
    await page.locator("#genre").selectOption("akari");
    await says(page, "Unique");
    await page.reload();
    await press(page, "Undo");
    await says(page, "Paint 6 more regions");
    await press(page, "Undo");
    await says(page, "Not unique");
    assert.equal(await page.locator("#puzzle-text").inputValue(), DRAFT);
  });
  await visit({ toml: "board.size = 3\npieces.stone = 1", ask: "count" }, async (page) => {
    await page.locator(".cm-content").press("Control+z");
    await says(page, "9 solutions");
    await page.locator("#model").selectOption("nqueens");
    await says(page, "92 solutions");
    await page.locator("#model").selectOption({ label: "your own" });
    await says(page, "9 solutions");
  });
});

test("marks that fit outlast a change of size, and the rules are saved with them", () =>
  visit({ params: "n=7", at: "queen:a2,queen:g7", ask: "count" }, async (page) => {
    await press(page, "Decrease n");
    await says(page, "1 solution");
    const toml = await downloaded(page, "Rules (TOML)");
    await visit({ toml, ask: "count" }, (other) => says(other, "1 solution"));
  }));
