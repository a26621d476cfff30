// Runs one request to the library's `call`, in a fresh instance, so that nothing is left of one that ran out of memory.
import create, { type Instance } from "../engine/luoshu.js";

export type Settings = Record<string, string | string[] | number | boolean>;

/** docs/library.md has the keys. */
export type Request = Settings & { verb: string };

export interface Diagnostic {
  code: string;
  text: string;
  /** The key of the request that is at fault, or "". */
  field: string;
  /** "grid:2:5", or "". */
  place: string;
}

export interface Response {
  /** As the command's exit status. */
  status: number;
  /** One for each line that the command would print as JSON. */
  results: unknown[];
  notes: Diagnostic[];
  error?: Diagnostic;
  /** The output in a format other than JSON, and the answers to generated puzzles. */
  text?: string;
  key?: string;
  drawing?: { outlines: number[][] };
}

export function failure(status: number, text: string): Response {
  return { status, results: [], notes: [], error: { code: "browser", text, field: "", place: "" } };
}

export async function call(
  module: WebAssembly.Module,
  request: Request,
  onProgress: (share: number) => void,
): Promise<Response> {
  try {
    const instance = await new Promise<Instance>((resolve, reject) => {
      create({
        locateFile: () => "",
        instantiateWasm(imports, done) {
          WebAssembly.instantiate(module, imports).then(done, reject);
          return {};
        },
      }).then(resolve, reject);
    });
    const text = instance.stringToNewUTF8(JSON.stringify(request));
    return JSON.parse(
      instance.UTF8ToString(instance._luoshu_call(text, instance.addFunction(onProgress, "vd"))),
    ) as Response;
  } catch (error) {
    const cause = error instanceof RangeError ? "out of memory" : String(error);
    return failure(3, `this is too much for the browser: ${cause}`);
  }
}
