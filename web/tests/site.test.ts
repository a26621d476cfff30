import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import puppeteer from "puppeteer-core";
import { preview } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { address, goTo, newPage, open, press, seriousFaults, shows } from "./browser";

const SCREENS = [1280, 360].flatMap((width) => ["en", "zh-CN"].map((locale) => ({ width, locale })));

test.each(SCREENS)("each job is done, fits and is accessible at $width in $locale", async ({ width, locale }) => {
  const isChinese = locale !== "en";
  const page = await open("", {
    viewport: { width, height: 720 },
    locale,
    colorScheme: isChinese === width < 800 ? "dark" : "light",
  });
  const jobs = [
    ["play", "Hint", "提示", ".steps"],
    ["count", "Browse", "浏览", ".solutions"],
    ["sheets", "New puzzles", "换一批", ".paper h2"],
    ["designs", "Randomise again", "重新随机", ".plan caption"],
  ];
  for (const [tab, english, chinese, result] of jobs) {
    await goTo(page, tab);
    await press(page, isChinese ? chinese : english);
    await page.locator(result).first().waitFor();
    if (tab !== "count") expect(/\p{Script=Han}/u.test(await page.locator(result).first().innerText())).toBe(isChinese);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    expect(await seriousFaults(page)).toEqual([]);
  }
  await goTo(page, "play");
  await page.evaluate(() => scrollTo(0, 0));
  const controls = await page.locator(".controls > .buttons").boundingBox();
  expect(controls.y + controls.height).toBeLessThan(720);
});

test("it opens offline, and a reload shows a new build", async () => {
  const outDir = mkdtempSync(`${tmpdir()}/luoshu-`);
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  cpSync("dist", outDir, { recursive: true });
  const server = await preview({ configFile: false, build: { outDir }, preview: { host: "127.0.0.1", port: 0 } });
  const page = await newPage();
  await page.goto(server.resolvedUrls.local[0]);
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  writeFileSync(
    `${outDir}/index.html`,
    readFileSync("dist/index.html", "utf8").replace("<body>", "<body><p id=new>new</p>"),
  );
  await page.reload();
  await shows(page, "#new", "new");
  await server.close();
  await page.reload();
  await goTo(page, "count");
  await shows(page, ".answer", "7,040");
});

test("a link that is partly wrong, or too large a puzzle, leaves a page that works", async () => {
  const page = await open("job=count&count.size=3&nonsense=%E0%A4%A");
  await shows(page, ".notices", "not understood");
  await shows(page, ".answer", "Solutions: 8");
  await page.evaluate(() => (location.hash = "job=count&count.family=cube&count.size=100&count.values=positive"));
  await shows(page, ".error", /./);
  await page.evaluate(() => (location.hash = "job=count&count.size=4"));
  await shows(page, ".answer", "7,040");
});

test("Firefox plays, counts, and makes a sheet and a plan", async () => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: execSync("command -v firefox-esr").toString().trim(),
    timeout: 90_000,
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const showsText = (text: string): Promise<unknown> =>
    page.waitForFunction((wanted) => document.body.innerText.includes(wanted), {}, text);
  await page.goto(address());
  await page.click("::-p-text(Solve)");
  await showsText("the only solution");
  await page.click("[href='#count']");
  await showsText("7,040");
  await page.click("[href='#sheets']");
  await page.waitForSelector(".paper >>> svg");
  await page.click("[href='#designs']");
  await showsText("Row 4");
});
