import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { copiedLink, eventually, newPage, open, press, shows } from "./browser";

const HOSTILE = `<img src=x onerror="alert(1)">'&`;

/** The values and clues of each puzzle that is shown, without its caption. */
function puzzles(page: Page): Promise<string[]> {
  return page
    .locator(".paper svg")
    .evaluateAll((all) =>
      all.map((svg) =>
        [...svg.querySelectorAll("text[font-weight]")]
          .map((text) => `${text.textContent}@${text.getAttribute("x")}`)
          .join(),
      ),
    );
}

async function whenThereAre(page: Page, count: number): Promise<string[]> {
  await eventually(async () => (await puzzles(page)).length, count);
  return puzzles(page);
}

test("every topic makes a sheet, and a title stays text", async () => {
  const page = await open({ job: "sheets", "sheets.title": HOSTILE, "sheets.seed": "1" });
  await shows(page, ".paper h1", HOSTILE);
  const seen = new Set<string>();
  for (const topic of await page
    .locator("[name=topic] option")
    .evaluateAll((all) => all.slice(1).map(({ value }) => value))) {
    await page.selectOption("[name=topic]", topic);
    seen.add((await whenThereAre(page, Number(await page.inputValue("[name=limit]")))).join());
  }
  expect(seen.size).toBe(18);
});

test("a replacement stays when more are asked for, and a link holds the puzzles", async () => {
  const page = await open({ job: "sheets", "sheets.seed": "1", "sheets.limit": "3" });
  const before = await whenThereAre(page, 3);
  await page.getByText("Replace one puzzle").click();
  await press(page, "Replace puzzle 2");
  await eventually(
    async () => (await whenThereAre(page, 3)).map((puzzle, i) => puzzle === before[i]),
    [true, false, true],
  );
  const replaced = await puzzles(page);
  await page.fill("[name=limit]", "5");
  expect((await whenThereAre(page, 5)).slice(0, 3)).toEqual(replaced);
  await press(page, "Add a section, for a booklet");
  const booklet = await whenThereAre(page, 11);
  const other = await newPage();
  await other.goto(await copiedLink(page));
  expect(await whenThereAre(other, 11)).toEqual(booklet);
});

test("grades stay in order, and neither an empty seed nor a removed section remakes the puzzles", async () => {
  const page = await open({
    job: "sheets",
    "sheets.seed": "7",
    "sheets.family": "sudoku",
    "sheets.size": "9",
    "sheets.values": "",
    "sheets.limit": "3",
    "sheets.difficulty": "easy,medium,hard",
  });
  const three = await whenThereAre(page, 3);
  await page.fill("[name=seed]", "");
  await page.fill("[name=limit]", "6");
  expect((await whenThereAre(page, 6)).filter((_, i) => i % 2 === 0)).toEqual(three);
  expect(
    (await page.locator(".paper").evaluate(({ shadowRoot }) => shadowRoot.textContent))
      .match(/Seed \d+|easy|medium|hard/g)
      .join(),
  ).toBe("Seed 7,easy,easy,medium,medium,hard,hard");
  await press(page, "Add a section, for a booklet");
  const second = (await whenThereAre(page, 12)).slice(6);
  await page.getByText("Remove this section").first().click();
  expect(await whenThereAre(page, 6)).toEqual(second);
});

test("Print waits for the sheet, and the browser's own gives nothing else", async () => {
  const page = await open("sheets");
  await page.evaluate(
    () =>
      (window.print = () =>
        (document.title = `${document.querySelector(".paper")?.shadowRoot?.querySelectorAll("svg").length}`)),
  );
  await page.selectOption("[name=family]", "sudoku");
  await page.selectOption("[name=difficulty]", "expert");
  await page.fill("[name=limit]", "60");
  await press(page, "Print");
  await eventually(() => page.title(), "60");
  await page.emulateMedia({ media: "print" });
  expect(await page.locator("input:visible, button:visible, nav:visible").count()).toBe(0);
  expect(await page.locator(".paper svg:visible").count()).toBe(60);
});

test("a refused sheet says why beside the field, and leaves nothing to print", async () => {
  const page = await open({ job: "sheets", "sheets.seed": "1" });
  await whenThereAre(page, 9);
  await page.fill("[name=size]", "5");
  await shows(page, ".field:has([name=values]) + .error", "25");
  expect(await page.locator(".paper").count()).toBe(0);
});

test("the same workers make 300 sheets in a row", async () => {
  const page = await open({ job: "sheets", "sheets.seed": "0", "sheets.limit": "2" });
  await shows(page, ".seed", "Seed 0");
  let started = 0;
  page.on("worker", () => ++started);
  for (let seed = 1; seed <= 300; ++seed) {
    await page.fill("[name=seed]", `${seed}`);
    await page.waitForFunction(
      (wanted) => document.querySelector(".paper")?.shadowRoot?.querySelector(".seed")?.textContent === wanted,
      `Seed ${seed}`,
    );
  }
  expect(started).toBe(0);
});
