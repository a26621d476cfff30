import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cell, goTo, natively, open, press, shows } from "./browser";

test("each contest problem is one click", async () => {
  const page = await open("count");
  const answers = [
    "416",
    "12,198,297,600",
    "1,580",
    "29",
    "1",
    "1",
    natively("luoshu count grid 4 --given 1,1=1 --rule 'for x y in adjacent: prime(x + y)'").trim(),
    "144",
  ];
  for (const [index, answer] of answers.entries()) {
    await page.locator(".contests button").nth(index).click();
    await shows(page, ".answer", new RegExp(`Solutions: ${answer}$`));
  }
});

test("givens, further rules and conditions narrow a count, as the command that is shown does", async () => {
  const page = await open("count");
  await cell(page, 1, 1).fill("１");
  await page.getByLabel("associative").check();
  await page.fill("[name=rule]", "r1c2 > r2c1 +");
  await press(page, "Count");
  await shows(page, ".field:has([name=rule]) + .error", "^");
  await page.fill("[name=rule]", "r1c2 > r2c1");
  await page.fill("[name=by]", "1，2");
  await press(page, "Count");
  await shows(page, ".answer", "Solutions: 12");
  const lines = await page
    .locator(".chart tr")
    .evaluateAll((rows) => rows.map(({ cells }) => `${cells[0].textContent} ${cells[1].textContent}\n`));
  expect(natively((await page.locator("code").textContent()) ?? "")).toBe(lines.join(""));
});

test("browsing counts its pages, and a download names its limit", async () => {
  const page = await open({ job: "count", "count.up-to": "symmetry", "count.asked": "browse", "count.page": "73" });
  await press(page, "Next");
  await shows(page, ".answer", "Page 74 of 74");
  expect(await page.locator(".solution").count()).toBe(4);
  await page.selectOption("[name=up_to]", "");
  await page.selectOption("[name=family]", "latin");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download the list")]);
  expect(readFileSync(await download.path(), "utf8").split("\n").length).toBe(100_001);
  await shows(page, ".said", "100,000, which is this page's limit");
});

test("a long count shows its time left, and goes on behind another tab and in another language", async () => {
  const page = await open({ job: "count", "count.family": "semimagic", "count.size": "5" });
  await shows(page, ".time-left", "left");
  const share = (): Promise<number> => page.locator("progress").evaluate(({ value }) => value);
  const before = await share();
  await goTo(page, "play");
  await goTo(page, "count");
  await press(page, "中文");
  expect(await share()).toBeGreaterThanOrEqual(before);
  await press(page, "停止");
  await page.selectOption("[name=family]", "magic");
  await page.fill("[name=size]", "5");
  await press(page, "计数");
  await shows(page, ".answer", "2,202,441,792");
});

test("a pasted list stays, and a hopeless count offers an estimate", async () => {
  const page = await open({ job: "count", "count.size": "3" });
  await page.getByText("Check your own").click();
  await page.fill("[name=grid]", natively("luoshu list magic 3 --limit 7"));
  await goTo(page, "designs");
  await goTo(page, "count");
  await press(page, "Check the list");
  await shows(page, ".answer", "Of 7 grids: 0 wrong, 0 repeated. Missing: 1.");
  await page.fill("[name=size]", "6");
  await press(page, "Count");
  await press(page, "Estimate it instead");
  await shows(page, ".answer", /About 1\.\d+e/);
});
