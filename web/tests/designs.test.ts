import { readFileSync } from "node:fs";
import { inflateSync } from "fflate";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { copiedLink, eventually, goTo, natively, newPage, open, press, shows } from "./browser";

function plan(page: Page): Promise<string[]> {
  return page.locator(".plan tbody td").allTextContents();
}

async function downloaded(page: Page): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download the field book")]);
  return readFileSync(await download.path(), "utf8");
}

// These are what the release of page link 1 drew.
test.each([
  [{ "designs.values": "P,L,H" }, "L H P P L H H P L"],
  [{ "designs.values": "P\nL\nH", "designs.method": "williams" }, "H P L P L H L H P P H L L P H H L P"],
  [
    { "designs.values": "P，L，H", "designs.method": "orthogonal", "designs.second-values": "P,L,H" },
    "L · H H · L P · P H · P P · H L · L P · L L · P H · H",
  ],
  [{ "designs.values": "A,B,C,D,E,F,G,H" }, "H F G E C A D B"],
  [{}, "10 mg Placebo 5 mg 20 mg 5 mg 20 mg 10 mg Placebo"],
])("an old link's seed keeps its design: %j", async (fields, start) => {
  const page = await open({ job: "designs", "designs.seed": "7", ...fields });
  await eventually(async () => (await plan(page)).join(" ").slice(0, start.length), start);
});

test.each([
  ["80/20\n007\n1,000 mg\n2,4-D", ["007", "1,000 mg", "2,4-D", "80/20"]],
  ["80/20\t007\t1,000 mg\t2,4-D\n", ["007", "1,000 mg", "2,4-D", "80/20"]],
  ["2,4-D, 1,000 mg, 1..3", ["1,000 mg", "1..3", "2,4-D"]],
  ["80/20\n4\n007\n7", ["007", "4", "7", "80/20"]],
  ['<b>"x"\nControl\nControl', ['<b>"x"', "Control"]],
])("treatments are kept as typed: %j", async (typed, names) => {
  const page = await open("designs");
  await page.fill("[name=values]", typed);
  await eventually(async () => [...new Set(await plan(page))].sort(), names);
});

test("the field book is the command's, also once the seed is emptied, and an apostrophe is explained", async () => {
  const page = await open({
    job: "designs",
    "designs.method": "williams",
    "designs.values": "+N\n-5\nnone",
    "designs.seed": "7",
  });
  await page.fill("[name=subjects]", "8");
  await shows(page, ".said", "unbalanced");
  await page.fill("[name=seed]", "");
  expect(await downloaded(page)).toBe(
    natively("luoshu sample latin 3 --method williams --values +N,-5,none --subjects 8 --seed 7 --format fieldbook"),
  );
  await shows(page, ".said", "+N is written '+N");
});

test("Youden designs and further factors are drawn, or refused with the reason", async () => {
  const page = await open({ job: "designs", "designs.method": "youden", "designs.values": "A,B,C,D,E,F,G" });
  await eventually(async () => (await plan(page)).length, 21);
  await page.fill("[name=size]", "2");
  await shows(page, ".error", "no such Youden design");
  await page.selectOption("[name=method]", "orthogonal");
  await page.fill("[name=second_values]", "一,二,三,四,五,六,七");
  await page.fill("[name=squares]", "3");
  await page.fill("[name=limit]", "2");
  await eventually(async () => (await plan(page)).length, 98);
  expect(await downloaded(page)).toMatch(/^\uFEFFplot,replicate,row,column,treatment,second,third\n(.*\n){98}$/);
});

test("a link holds the plan itself, and nothing of another tab", async () => {
  const page = await open({ job: "sheets", "sheets.title": "Class 4b" });
  await goTo(page, "designs");
  await eventually(async () => (await plan(page)).length, 16);
  const link = await copiedLink(page);
  expect(Buffer.from(inflateSync(Buffer.from(link.split("data=")[1], "base64url"))).toString()).not.toContain(
    "Class 4b",
  );
  const other = await newPage();
  await other.route("**/*.wasm", () => {});
  await other.goto(link);
  await eventually(() => plan(other), await plan(page));
});
