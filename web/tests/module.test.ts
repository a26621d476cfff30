import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { wordsOf } from "../src/calls/command";
import { Engine } from "../src/calls/engine";
import type { Request } from "../src/calls/types";

// The module is built for a worker, and looks for these.
Object.assign(globalThis, { self: { location: { href: "" } }, WorkerGlobalScope: Object });
const engine = new Engine(await WebAssembly.compile(readFileSync("engine/luoshu.wasm")));

async function expectNativeAnswer(asked: Request): Promise<string> {
  const request = { format: "text", ...asked };
  const native = spawnSync("../build/release/luoshu", wordsOf(request), {
    input: String(asked.grid ?? ""),
    encoding: "utf8",
  });
  const { status, results, text } = await engine.call(request);
  expect({ request, status }).toEqual({ request, status: native.status });
  const timeless = (result: unknown): unknown => ({ ...(result as object), seconds: 0 });
  if (request.format === "json") expect(timeless(results[0])).toEqual(timeless(JSON.parse(native.stdout || "{}")));
  else expect(text).toBe(native.stdout);
  return native.stdout;
}

const count = { verb: "count", format: "json" };

test.each<Request>([
  { ...count, family: "latin", size: 9 },
  { ...count, family: "latin", size: "5x11" },
  { ...count, family: "sudoku", size: 6 },
  { ...count, family: "latin", size: 7, with: "diagonal" },
  { ...count, family: "latin", size: 6, up_to: "main-class" },
  { ...count, family: "semimagic", size: 7, values: "non-negative", sum: 30 },
  { ...count, family: "semimagic", size: 4, values: "non-negative", formula: true },
  { ...count, family: "magic", size: 5, with: "associative", engine: "roots" },
  { ...count, family: "magic", size: "3x9" },
  { ...count, family: "magic", size: 5, given: ["1,1=1", "1,2=2", "3,3=25"] },
  { ...count, family: "magic", size: 4, values: "1000000000000000001..1000000000000000016", by: "1,2" },
  { verb: "list", family: "magic", size: 3, values: "5000000000..45000000000:5000000000" },
  { verb: "solve", family: "magic", size: 3, values: "primes:1..200", minimise: "sum" },
  { verb: "make", family: "latin", size: 18, method: "orthogonal" },
  { verb: "sample", family: "latin", size: 6, method: "williams", seed: "18446744073709551615" },
])("%j", async (request) => {
  expect(await expectNativeAnswer(request)).not.toBe("");
});

test("seeded puzzles have the native answers", async () => {
  let state = 1;
  const below = (bound: number): number => (state = (state * 48271) % 2147483647) % bound;
  for (let turn = 0; turn < 40; ++turn) {
    const [first, step] = [
      BigInt(below(2 ** 30)) * 2n ** BigInt(below(28)),
      1n + BigInt(below(2 ** 30)) * BigInt(below(2) * 64),
    ];
    const [family = "", order = ""] =
      ["magic 3", "magic 4", "semimagic 3", "star 6", "latin 5"][turn % 5]?.split(" ") ?? [];
    const size = [12n, 16n, 10n, 12n, 5n][turn % 5] ?? 0n;
    const puzzle = {
      family,
      size: order,
      values: `${first}..${first + (size - 1n) * step}:${step}`,
      given: `1,1=${first + BigInt(below(Number(size))) * step}`,
    };
    await expectNativeAnswer({ ...count, ...puzzle, up_to: "symmetry" });
    const grid = await expectNativeAnswer({ verb: "solve", ...puzzle, least: true });
    await expectNativeAnswer({ verb: "check", ...puzzle, grid, totals: true, format: "json" });
  }
}, 240_000);

test.each([
  { family: "magic", size: 5, given: ["1,1=1", "1,2=2"] },
  { family: "latin", size: 7, with: "diagonal", up_to: "equivalence" },
  { family: "magic", size: "3x9" },
  { family: "sudoku", size: 9 },
])("three shares add up to the count of %j", async (puzzle) => {
  let [above, below] = [0n, 1n];
  for (const number of [1, 2, 3]) {
    const { results } = await engine.call({ verb: "count", ...puzzle, share: [number, 3] });
    const [numerator, denominator = 1n] = results[0].share.split("/").map(BigInt);
    [above, below] = [above * denominator + numerator * below, below * denominator];
  }
  expect(above).toBe(below * BigInt(JSON.parse(await expectNativeAnswer({ ...count, ...puzzle })).count));
});

test("running out of memory is a message, and the next call works", async () => {
  const { status, error } = await engine.call({ verb: "make", family: "latin", size: 10000, method: "orthogonal" });
  expect([status, error?.code]).toEqual([3, "out-of-memory"]);
  await expectNativeAnswer({ ...count, family: "magic", size: 3 });
});
