import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { address, board, cell, copiedLink, eventually, goTo, newPage, open, press, shows } from "./browser";

const OWN = { job: "solve", "solve.size": "3" };

async function paste(page: Page, text: string): Promise<void> {
  await cell(page, 1, 1).evaluate((input, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", pasted);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

test("the board shows, and takes keys, before the engine has loaded", async () => {
  const page = await newPage();
  await page.route("**/*.wasm", () => {});
  await page.goto(address());
  await cell(page, 1, 1).press("3");
  expect(await board(page)).toMatch(/^3( \.){15}$/);
});

test("givens are locked, keys move, a hint explains before it fills, and Check finds the wrong entry", async () => {
  const page = await open({ ...OWN, "solve.cells": "8,1" });
  await press(page, "Start playing");
  await page.locator(".keypad button").first().waitFor();
  await cell(page, 1, 1).focus();
  for (const key of ["9", "Enter", "Enter", "7", "ArrowDown", "2", "4"]) await page.keyboard.press(key);
  expect(await board(page)).toBe("8 1 7 . . 4 . . .");
  await press(page, "Check");
  await shows(page, ".said", "r1c3 cannot be 7");
  expect(await cell(page, 1, 3).getAttribute("aria-invalid")).toBe("true");
  await press(page, "Clear");
  await press(page, "Hint");
  await shows(page, ".steps", "15 − 8 − 1 = 6");
  expect([await board(page), await page.locator("rect.lit").count()]).toEqual(["8 1 . . . . . . .", 3]);
  await press(page, "Fill it in");
  await cell(page, 2, 2).focus();
  for (const name of ["Pencil", "5", "3", "9", "3"]) await press(page, name);
  expect(await page.locator(".marks text").allTextContents()).toEqual(["5", "9"]);
  expect(await board(page)).toBe("8 1 6 . . . . . .");
});

test("a pencil mark may have two digits, and a new puzzle may follow homework with fractions", async () => {
  const page = await open({ job: "solve", "solve.cells": "1" });
  await press(page, "Start playing");
  await page.locator(".keypad button").first().waitFor();
  await press(page, "Pencil");
  await cell(page, 2, 2).pressSequentially("12x511");
  expect(await page.locator(".marks text").allTextContents()).toEqual(["5", "11", "12"]);
  await press(page, "Type my own");
  await cell(page, 1, 1).fill("1/2");
  await press(page, "Solve");
  await shows(page, ".said", "Every rule holds");
  await press(page, "New puzzle");
  await expect.poll(() => board(page), { timeout: 30_000 }).toContain(".");
});

test("each family gives a new puzzle at a size that fits, which can be solved", async () => {
  const page = await open();
  await page.selectOption("[name=difficulty]", "");
  for (const family of await page.locator("[name=family] option").evaluateAll((all) => all.map(({ value }) => value))) {
    await page.selectOption("[name=family]", family);
    await press(page, "New puzzle");
    await expect.poll(() => board(page), { timeout: 30_000 }).toContain(".");
    await press(page, "Solve");
    await shows(page, ".said", "the only solution");
    await shows(page, ".said", "Every rule holds");
  }
});

test.each([
  ["-1,,;,0,;,,;", { "solve.values": "-4..4" }, /^-1 \S+ \S+ \S+ 0 /],
  ["-3,,;,1/2,;,2,", {}, /^-3 -1 11\/2 9 1\/2 -8 -9\/2 2 4$/],
  ["0,,;,-1,;,,;", { "solve.values": "integers" }, /^0 \S+ \S+ \S+ -1 /],
])("the clues %s stay, and are solved with different values", async (cells, more, solved) => {
  const page = await open({ ...OWN, "solve.cells": cells, ...more });
  await cell(page, 3, 3).waitFor();
  await press(page, "Solve");
  await shows(page, ".said", "Every rule holds");
  expect(await board(page)).toMatch(solved);
  expect(new Set((await board(page)).split(" ")).size).toBe(9);
});

test.each([
  ["\t\t\n\t5\t\n4\t\t2\n", ". . . . 5 . 4 . 2"],
  ["\t1\t6\n\t5\t\n\t\t2", ". 1 6 . 5 . . . 2"],
  ["\t\t\n\t5\t7\n\t9\t2", ". . . . 5 7 . 9 2"],
  ["Homework\nA = [8 1 0; 0 5 0; 0 0 2]", "8 1 . . 5 . . . 2"],
])("a pasted grid is read: %j", async (text, expected) => {
  const page = await open({ ...OWN, "solve.cells": "" });
  await paste(page, text);
  await eventually(() => board(page), expected);
});

test("a size is read as it is meant, and an error stands beside its field, without a flag", async () => {
  const page = await open(OWN);
  for (const [typed, cells] of [
    ["４", 16],
    ["3×5", 15],
    ["３ X ３", 9],
  ] as const) {
    await page.fill("[name=size]", typed);
    await eventually(() => page.locator(".board input").count(), cells);
  }
  await page.getByText("Values and rules").click();
  await page.fill("[name=values]", "1..5");
  await shows(page, ".field:has([name=values]) + .error", "Values may repeat");
  expect(await page.locator(".error").innerText()).not.toMatch(/--|`/);
  await press(page, "中文");
  await shows(page, ".field:has([name=values]) + .error", "数可以重复");
});

test("a link holds its puzzle and entries, and a second link gets its own verdict", async () => {
  const first = await open();
  await press(first, "New puzzle");
  await first.getByRole("button", { name: "Undo", disabled: false }).waitFor();
  await first.locator(".board input:not([readonly])").first().press("2");
  const page = await open({ ...OWN, "solve.cells": "8,1,6;3,5,7;4,9,2" });
  await shows(page, ".said", "Every rule holds");
  await page.goto(await copiedLink(first));
  await eventually(() => board(page), await board(first));
  expect(await page.locator(".clue").allTextContents()).toEqual(await first.locator(".clue").allTextContents());
  expect(await page.locator(".said").innerText()).not.toContain("Every rule holds");
  await press(page, "Undo");
  await eventually(() => board(page), "8 1 6 3 5 7 4 9 2");
  await page.goto(`${address()}#link=2&tab=play&data=broken`);
  await shows(page, ".notices", "not understood");
  expect(await board(page)).toBe("8 1 6 3 5 7 4 9 2");
});

test("random edits, undos, reloads and Back lose nothing", async () => {
  let seed = 5;
  const below = (bound: number): number => (seed = (seed * 48271) % 2147483647) % bound;
  const page = await open({ ...OWN, "solve.cells": "8,1" });
  const boards = ["8 1 . . . . . . ."];
  let now = 0;
  const edited = async (edit: () => Promise<unknown>): Promise<void> => {
    await edit();
    // Undo and redo end the typing in a field, so that each edit is a step of its own.
    await press(page, "Undo");
    await eventually(() => board(page), boards[now]);
    await press(page, "Redo");
    await page.locator(".board").waitFor();
    boards.splice(++now, Infinity, await board(page));
  };
  for (let turn = 0; turn < 60; ++turn) {
    await eventually(() => board(page), boards[now]);
    const kind = below(9);
    if (kind <= 1) await edited(() => cell(page, 1, 1 + below(3)).fill(`${100 + turn}`));
    if (kind === 2) await edited(() => press(page, "Clear"));
    if (kind === 3 && (await page.inputValue("[name=size]")) !== "3") await edited(() => page.fill("[name=size]", "3"));
    else if (kind === 3) await edited(() => page.fill("[name=size]", "4"));
    if (kind === 4 && boards[now] !== `1 2 3`)
      await edited(() => paste(page, "1 2 3").then(() => eventually(() => board(page), "1 2 3")));
    if (kind === 5 && now > 0) await page.keyboard.press("Control+z").then(() => --now);
    if (kind === 6 && now + 1 < boards.length) await press(page, "Redo").then(() => ++now);
    if (kind === 7) await page.reload();
    if (kind === 8) await goTo(page, "count").then(() => page.goBack());
  }
  expect(boards.length).toBeGreaterThan(8);
  for (; now > 0; --now) {
    await press(page, "Undo");
    await eventually(() => board(page), boards[now - 1]);
  }
});
