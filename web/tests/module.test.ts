import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { execute } from "../src/command";

// The module is built for a worker, and looks for these.
Object.assign(globalThis, { self: { location: { href: "" } }, WorkerGlobalScope: Object });
const module = await WebAssembly.compile(readFileSync("engine/luoshu.wasm"));

async function expectNativeAnswer(command: string, input = ""): Promise<string> {
  const words = command.split(" ");
  const native = spawnSync("../build/release/luoshu", words, { input, encoding: "utf8" });
  const { status, output } = await execute(module, { words, input }, () => {});
  expect({ command, status, output }).toEqual({ command, status: native.status, output: native.stdout });
  return output;
}

test.each([
  "count latin 9",
  "count latin 5x11",
  "count sudoku 6",
  "count latin 7 --with diagonal",
  "count latin 6 --up-to main-class",
  "count semimagic 7 --values non-negative --sum 30",
  "count semimagic 4 --values non-negative --formula",
  "count magic 5 --with associative --engine roots",
  "count magic 3x9",
  "count magic 5 --given 1,1=1 --given 1,2=2 --given 3,3=25",
  "count magic 4 --values 1000000000000000001..1000000000000000016 --by 1,2",
  "list magic 3 --values 5000000000..45000000000:5000000000",
  "solve magic 3 --values primes:1..200 --minimise sum --format json --quiet",
  "make latin 18 --method orthogonal",
  "sample latin 6 --method williams --seed 18446744073709551615",
])("%s", async (command) => {
  expect(await expectNativeAnswer(command)).not.toBe("");
});

test("seeded puzzles have the native answers", async () => {
  let state = 1;
  const below = (bound: number): number => (state = (state * 48271) % 2147483647) % bound;
  for (let turn = 0; turn < 40; ++turn) {
    const [first, step] = [
      BigInt(below(2 ** 30)) * 2n ** BigInt(below(28)),
      1n + BigInt(below(2 ** 30)) * BigInt(below(2) * 64),
    ];
    const puzzle = ["magic 3", "magic 4", "semimagic 3", "star 6", "latin 5"][turn % 5];
    const size = [12n, 16n, 10n, 12n, 5n][turn % 5] ?? 0n;
    const options = `--values ${first}..${first + (size - 1n) * step}:${step} --given 1,1=${first + BigInt(below(Number(size))) * step}`;
    await expectNativeAnswer(`count ${puzzle} ${options} --up-to symmetry`);
    const solved = await expectNativeAnswer(`solve ${puzzle} ${options} --least`);
    await expectNativeAnswer(`check ${puzzle} - ${options} --totals --format json`, solved);
  }
}, 240_000);

test("running out of memory is a message", async () => {
  const { status, notes } = await execute(
    module,
    { words: "make latin 10000 --method orthogonal".split(" ") },
    () => {},
  );
  expect([status, notes.at(-1)]).toEqual([3, expect.stringContaining("memory")]);
});
