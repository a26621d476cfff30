// Prints the page's figures for docs/performance.md. It checks answers, never times.
import { execSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { test } from "vitest";
import { open, press, shows } from "../tests/browser";

/** From the click until the status line has that text, by the page's own clock. */
async function seconds(page: Page, job: string, button: string, text: string): Promise<number> {
  return page.evaluate(
    ([form, value, wanted]) =>
      new Promise<number>((resolve) => {
        const said = document.querySelector(`#${form} .said`) as HTMLElement;
        const start = performance.now();
        new MutationObserver(
          () => said.textContent?.includes(wanted) && resolve((performance.now() - start) / 1000),
        ).observe(said, { childList: true });
        document.querySelector<HTMLElement>(`#${form} [value=${value}]`)?.click();
      }),
    [job, button, text] as const,
  );
}

test("figures", async () => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(`${file.parentPath}/${file.name}`)).length, 0);
  console.log(`| The first load, with gzip | ${(bytes / 1e6).toFixed(2)} MB |`);

  const sudoku = execSync(
    "../build/release/luoshu generate sudoku 9 --difficulty hard --seed 1 --quiet --format csv",
  ).toString();
  for (const [name, state] of [
    ["a 4×4", {}],
    [
      "a hard Sudoku",
      { "solve.family": "sudoku", "solve.size": "9", "solve.cells": sudoku.trim().replaceAll("\n", ";") },
    ],
  ] as const) {
    const page = await open(state);
    await shows(page, ".faults", "No rule");
    console.log(
      `| From the click to the solution of ${name} | ${(await seconds(page, "solve", "solve", "a solution")).toFixed(3)} s |`,
    );
  }

  const page = await open({ job: "count", "count.size": "5", "count.asked": "" });
  const ours = await seconds(page, "count", "count", "2,202,441,792");
  const start = performance.now();
  execSync("../build/release/luoshu count magic 5 --threads 1");
  console.log(
    `| \`count magic 5\`, over one native thread | ${((1000 * ours) / (performance.now() - start)).toFixed(1)} |`,
  );

  await press(page, "Count");
  await press(page, "Solve and check");
  await shows(page, ".faults", "No rule");
  const typed = performance.now();
  await page.getByLabel("row 1, column 3").fill("5");
  await shows(page, ".faults", "sums to 37");
  console.log(
    `| From a key to its line's total, during that count | ${((performance.now() - typed) / 1000).toFixed(2)} s |`,
  );
});
