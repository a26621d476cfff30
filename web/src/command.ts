// Runs the `luoshu` command once, in a fresh instance, so that nothing is left of one that ran out of memory.
import create from "../engine/luoshu.js";

export interface Command {
  words: string[];
  /** What the word "-" stands for. */
  input?: string;
}

export interface Result {
  /** The command's exit status. */
  status: number;
  output: string;
  /** What `--answers KEY_FILE` wrote. */
  key: string;
  notes: string[];
}

export const KEY_FILE = "key.html";
const INPUT = "input";
const OUTPUT = "output";

export async function execute(
  module: WebAssembly.Module,
  command: Command,
  onProgress: (share: number) => void,
): Promise<Result> {
  const notes: string[] = [];
  try {
    const instance = await new Promise<Awaited<ReturnType<typeof create>>>((resolve, reject) => {
      create({
        printErr(line) {
          const [, done, total] = /^\tprogress (\d+) (\d+)$/.exec(line) ?? [];
          if (done === undefined) notes.push(line.replace(/^luoshu: /, "").replace(/^input:/, "line "));
          else onProgress(Number(done) / Number(total));
        },
        locateFile: () => "",
        instantiateWasm(imports, done) {
          WebAssembly.instantiate(module, imports).then(done, reject);
          return {};
        },
      }).then(resolve, reject);
    });
    instance.FS.writeFile(INPUT, command.input ?? "");
    for (const file of [OUTPUT, KEY_FILE]) instance.FS.writeFile(file, "");
    const status = instance.callMain([...command.words.map((word) => (word === "-" ? INPUT : word)), "-o", OUTPUT]);
    const read = (file: string): string => instance.FS.readFile(file, { encoding: "utf8" });
    return { status, output: read(OUTPUT), key: read(KEY_FILE), notes };
  } catch (error) {
    const cause = error instanceof RangeError ? "out of memory" : String(error);
    return { status: 3, output: "", key: "", notes: [`this is too much for the browser: ${cause}`] };
  }
}
