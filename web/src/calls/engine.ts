import create, { type Instance } from "../../engine/luoshu.js";
import { failure, type Progress, type Request, type Response } from "./types.ts";

/** The library, in one instance that serves call after call. One that ran out of memory gives way to a fresh one. */
export class Engine {
  private running?: { instance: Instance; reporter: number };
  private onProgress?: (progress: Progress) => void;

  constructor(private readonly module: WebAssembly.Module) {}

  async call(request: Request, onProgress?: (progress: Progress) => void): Promise<Response> {
    let response: Response;
    try {
      const { instance, reporter } = (this.running ??= await this.start());
      this.onProgress = onProgress;
      const text = instance.stringToNewUTF8(JSON.stringify(request));
      response = JSON.parse(instance.UTF8ToString(instance._luoshu_call(text, reporter))) as Response;
      instance._free(text);
    } catch {
      // The libraries in C abort when they get no memory, and nothing else gets past `call`.
      response = failure("out-of-memory");
    }
    if (response.error?.code === "out-of-memory") this.running = undefined;
    return response;
  }

  private async start(): Promise<{ instance: Instance; reporter: number }> {
    const instance = await new Promise<Instance>((resolve, reject) => {
      create({
        locateFile: () => "",
        instantiateWasm: (imports, done) => {
          WebAssembly.instantiate(this.module, imports).then(done, reject);
          return {};
        },
      }).then(resolve, reject);
    });
    const report = (share: number, secondsLeft: number): void => this.onProgress?.({ share, secondsLeft });
    return { instance, reporter: instance.addFunction(report, "vdd") };
  }
}
