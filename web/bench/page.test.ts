// Prints the page's figures for docs/performance.md. It checks answers, never times.
import { execSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { test } from "vitest";
import { cell, natively, open, press, shows } from "../tests/browser";

/** From a click on that button until the page has such an element, by the page's own clock. */
function secondsUntil(page: Page, button: string, selector: string): Promise<number> {
  return page.getByRole("button", { name: button, exact: true }).evaluate(
    (element: HTMLElement, wanted) =>
      new Promise<number>((resolve) => {
        const start = performance.now();
        const look = (): unknown => document.querySelector(wanted) && resolve((performance.now() - start) / 1000);
        new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
        element.click();
      }),
    selector,
  );
}

/** Of all Chromium's processes, which Linux gives in hundredths of a second. */
function browserSeconds(): number {
  const processes = execSync("pgrep chromium").toString().trim().split("\n");
  const ticks = processes.flatMap((id) => readFileSync(`/proc/${id}/stat`, "utf8").split(" ").slice(13, 15));
  return ticks.reduce((sum, each) => sum + Number(each), 0) / 100;
}

test("figures", async () => {
  const row = (name: string, figure: string): void => console.log(`| ${name} | ${figure} |`);
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(`${file.parentPath}/${file.name}`)).length, 0);
  row("The whole site, with gzip", `${(bytes / 1e6).toFixed(2)} MB`);

  const generated = natively("luoshu generate sudoku 9 --difficulty expert --seed 1 --format compact").trim();
  const inkalas = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
  for (const [name, sudoku] of [
    ["an expert Sudoku", generated],
    ["Inkala's Sudoku of 2012", inkalas],
  ]) {
    const cells = sudoku
      .match(/.{9}/g)
      .map((line) => [...line].join(",").replaceAll(".", ""))
      .join(";");
    const page = await open({ "solve.family": "sudoku", "solve.size": "9", "solve.cells": cells });
    await cell(page, 9, 9).waitFor();
    await press(page, "Start playing");
    await page.locator(".keypad button").first().waitFor();
    await page.waitForTimeout(1000);
    row(`From the click to the first hint for ${name}`, `${(await secondsUntil(page, "Hint", ".steps")).toFixed(3)} s`);
    if (sudoku === generated) continue;
    const key = await cell(page, 1, 2).evaluate(async (input: HTMLInputElement) => {
      const start = performance.now();
      input.value = "1";
      input.dispatchEvent(new InputEvent("input", { bubbles: true }));
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return (performance.now() - start) / 1000;
    });
    row("From a key to the frame that shows it", `${key.toFixed(3)} s`);
  }

  const page = await open({ job: "count", "count.size": "5", "count.asked": "" });
  await cell(page, 5, 5).waitFor();
  await page.waitForTimeout(1000);
  const before = browserSeconds();
  const wall = await secondsUntil(page, "Count", ".answer");
  await shows(page, ".answer", "2,202,441,792");
  row(
    "`count magic 5`: the browser's CPU; on the clock",
    `${(browserSeconds() - before).toFixed(1)} s; ${wall.toFixed(1)} s`,
  );
});
