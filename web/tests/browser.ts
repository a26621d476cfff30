import { execSync } from "node:child_process";
import { resolve } from "node:path";
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { preview, type PreviewServer } from "vite";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

let server: PreviewServer;
let browser: Browser;

beforeAll(async () => {
  server = await preview({ configFile: false, preview: { host: "127.0.0.1", port: 0 } });
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
  });
}, 60_000);

afterAll(async () => {
  await browser.close();
  await server.close();
});

export function address(): string {
  return server.resolvedUrls?.local[0] ?? "";
}

/** In a browser that has never seen the page. The test fails if the page throws. */
export async function newPage(options: BrowserContextOptions = {}): Promise<Page> {
  const context = await browser.newContext({ locale: "en", ...options });
  const page = await context.newPage();
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  return page;
}

/** A tab's name, or the keys of a link as the first release made them. */
export async function open(
  link: Record<string, string> | string = "",
  options: BrowserContextOptions = {},
): Promise<Page> {
  const page = await newPage(options);
  await page.goto(`${address()}#${typeof link === "string" ? link : new URLSearchParams(link)}`);
  return page;
}

export async function shows(page: Page, selector: string, text: string | RegExp): Promise<void> {
  await page.locator(selector).filter({ hasText: text }).first().waitFor();
}

export async function press(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
}

export async function goTo(page: Page, tab: string): Promise<void> {
  await page.click(`nav [href="#${tab}"]`);
  await page.locator(`nav [href="#${tab}"][aria-current]`).waitFor();
}

export function cell(page: Page, row: number, column: number): Locator {
  return page.getByLabel(`row ${row}, column ${column}`, { exact: true });
}

/** With a dot for a blank. */
export async function board(page: Page): Promise<string> {
  return (await page.locator(".board input").evaluateAll((all) => all.map((input) => input.value || "."))).join(" ");
}

export async function eventually<Value>(get: () => Promise<Value>, wanted: Value): Promise<void> {
  await expect.poll(get, { timeout: 30_000 }).toEqual(wanted);
}

export async function copiedLink(page: Page): Promise<string> {
  await press(page, "Copy link");
  return page.locator(".notices input").inputValue();
}

export async function seriousFaults(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

export function natively(command: string): string {
  return execSync(command, {
    env: { PATH: `${resolve("../build/release")}:${process.env.PATH}` },
    stdio: "pipe",
  }).toString();
}
