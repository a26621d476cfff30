import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { open, press, shows } from "./browser";

const HOSTILE = `<img src=x onerror="alert(1)">'&`;

function natively(command: string): string {
  return execSync(command, {
    env: { PATH: `${resolve("../build/release")}:${process.env.PATH}` },
    stdio: "pipe",
  }).toString();
}

test("it opens on a puzzle, which can be checked, hinted and solved by keyboard", async () => {
  const page = await open();
  await shows(page, ".total", "row 1: 32");
  await page.getByLabel("row 1, column 1").focus();
  for (const key of ["ArrowRight", "ArrowRight", "5"]) await page.keyboard.press(key);
  await shows(page, ".faults", "row 1 sums to 37, not 34");
  for (const key of ["Backspace", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await shows(page, "#solve .said", "row 1: 34 − 16 − 3 − 13 = 2");
  expect(await page.getByLabel("row 1, column 3").inputValue()).toBe("2");
  await press(page, "Is it unique?");
  await shows(page, "#solve .said", "exactly one");
  await press(page, "Solve");
  await page.reload();
  await shows(page, "#solve .said", "a solution");
  expect(await page.getByLabel("row 4, column 4").getAttribute("placeholder")).toBe("1");
  expect(natively(await page.locator("#solve .command").innerText())).toContain("[[16,3,2,13],[5,10,11,8]");
});

test("a pasted grid is read, and bad input is named beside its field and stays", async () => {
  const page = await open();
  await page.getByText("Paste a grid").click();
  await page.locator("[name=pasted]").fill("Homework\nA = [8 1 0; 0 5 0; 0 0 2]");
  await press(page, "Read it");
  await shows(page, ".total", "the main diagonal: 15");
  await page.locator("#solve [name=values]").fill("9..1");
  await shows(page, "label:has([name=values]) + .error", "is empty");
  expect(await page.locator("#solve [name=values]").inputValue()).toBe("9..1");
  expect(await page.getByLabel("row 1, column 1").inputValue()).toBe("8");
});

test("zeros and marks are blanks only where they cannot be values", async () => {
  const page = await open({ "solve.family": "latin", "solve.size": "3", "solve.cells": "1,x,;,,1;,1," });
  await press(page, "Solve");
  await shows(page, "#solve .said", "a solution");
  expect(await page.getByLabel("row 1, column 2").inputValue()).toBe("");
  for (const [pasted, kept] of [
    ["1 0 0\n0 0 1\n0 1 0", ""],
    ["2 0 1\n0 1 2\n1 2 0", "0"],
  ] as const) {
    await page.locator("#solve details").evaluate((details) => details.setAttribute("open", ""));
    await page.locator("[name=pasted]").fill(pasted);
    await press(page, "Read it");
    await expect.poll(() => page.locator("[name=pasted]").inputValue(), { timeout: 30_000 }).toBe("");
    expect(await page.getByLabel("row 1, column 2").inputValue()).toBe(kept);
  }
});

test("counts are charted, browsed, stopped, or estimated instead", async () => {
  const page = await open({ job: "count", "count.by": "1,1" });
  await shows(page, "#count .said", "7,040");
  expect(await page.locator(".chart tr").count()).toBe(16);
  await press(page, "Browse");
  await press(page, "Next");
  await shows(page, "#count .said", "13 to 24");
  await page.locator("#count [name=by]").fill("");
  await page.locator("#count [name=size]").fill("6");
  await press(page, "Count");
  await press(page, "Estimate it instead");
  await shows(page, "#count :is(.said, .error)", /e20|too little/);
  await page.locator("#count [name=family]").selectOption("latin");
  await page.locator("#count [name=size]").fill("10");
  await press(page, "Count");
  await page.locator("#count progress[value]").waitFor();
  await press(page, "Stop");
  await page.locator("#count [name=size]").fill("5");
  await press(page, "Count");
  await shows(page, "#count .said", "161,280");
});

test("a program's list is told what it lacks", async () => {
  const list = natively("luoshu list magic 3 --format line --limit 7");
  const page = await open({ job: "count", "count.size": "3", "count.list": list, "count.asked": "compare" });
  await shows(page, "#count .said", "Missing: 1");
  await shows(page, "#count table", "834159672");
  expect(natively(`${await page.locator("#count .command").innerText()} || true`)).toContain('"missing":"1"');
  await press(page, "Designs");
  await expect.poll(() => page.url()).not.toContain("count.list");
});

test("a worksheet follows its topic, replaces one puzzle, and keeps its title as text", async () => {
  const page = await open({ job: "sheets", "sheets.title": HOSTILE, "sheets.seed": "1" });
  const sheet = page.frameLocator(".sheet");
  expect(await sheet.locator("h1").innerText()).toBe(HOSTILE);
  for (const topic of await page
    .locator("[name=topic] option")
    .evaluateAll((all) => all.map((one) => one.getAttribute("value")))) {
    await page.locator("[name=topic]").selectOption(topic);
    await page.locator("#sheets .busy[hidden]").waitFor({ state: "attached" });
    expect(await page.locator(".error").count()).toBe(0);
  }
  const puzzles = async () => ((await page.locator(".sheet").getAttribute("srcdoc")) ?? "").split("<svg ").slice(1);
  const before = await puzzles();
  await page.getByText("Replace one puzzle").click();
  await press(page, "Replace puzzle 2");
  await expect
    .poll(async () => (await puzzles()).map((one, i) => one === before[i]), { timeout: 30_000 })
    .toEqual([true, false, true, true]);
  expect(await page.locator(".key").getAttribute("srcdoc")).toContain("answer key");
});

test("a seed can be retyped, and a refused sheet leaves nothing to print", async () => {
  const page = await open({ job: "sheets", "sheets.seed": "1" });
  await page.locator("#sheets [name=seed]").focus();
  for (const key of ["End", "Backspace", "4", "2"]) await page.keyboard.press(key);
  expect(await page.locator("#sheets [name=seed]").inputValue()).toBe("42");
  await page.frameLocator(".sheet").locator("h1").waitFor();
  await page.locator("#sheets [name=size]").fill("5");
  await shows(page, "label:has([name=values]) + .error", "25");
  expect(await page.locator(".sheet").getAttribute("srcdoc")).toBe("");
});

test.each(["Drug A, 5 mg", "1..3"])("the treatment %s is not taken for several", async (name) => {
  const page = await open({ job: "designs", "designs.values": `${name}\nB\nC` });
  await shows(page, "label:has([name=values]) + .error", name);
  expect(await page.locator(".plan").count()).toBe(0);
});

test("a design downloads as the command's CSV, with its seed", async () => {
  const page = await open({
    job: "designs",
    "designs.method": "williams",
    "designs.values": `${HOSTILE}\n=1+1\n5 mg`,
    "designs.seed": "7",
  });
  await shows(page, ".plan td", HOSTILE);
  expect(await page.locator(".plan th[scope=row]").count()).toBe(6);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download as CSV")]);
  expect(download.suggestedFilename()).toBe("williams-seed-7.csv");
  expect(readFileSync(await download.path(), "utf8")).toBe(
    natively(await page.locator("#designs .command").innerText()),
  );
});

test("a bad link, or a puzzle that is too large, leaves a page that works", async () => {
  const page = await open("job=count&count.family=%3Cb%3E&nonsense=%E0%A4%A");
  await shows(page, "#notice", "not understood");
  await shows(page, "#count .said", "7,040");
  const greedy = await open();
  await greedy.evaluate(() => (location.hash = "job=count&count.family=cube&count.size=100&count.values=positive"));
  await shows(greedy, ".error", /./);
  await greedy.evaluate(() => (location.hash = "job=count&count.size=3"));
  await shows(greedy, "#count .said", "8");
});

test("it makes no request after loading, opens offline, speaks Chinese and fits a phone", async () => {
  const page = await open({}, { viewport: { width: 360, height: 740 } });
  await page.evaluate(() => navigator.serviceWorker.ready);
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await press(page, "中文");
  for (const job of ["计数与浏览", "练习题", "试验设计", "求解与检查"]) {
    await press(page, job);
    await page.locator("form:not([hidden]) .busy[hidden]").waitFor({ state: "attached" });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  }
  expect(requests.filter((url) => url.startsWith("http"))).toEqual([]);
  await page.context().setOffline(true);
  await page.reload();
  await press(page, "求解");
  await shows(page, "#solve .said", "一个解");
});
