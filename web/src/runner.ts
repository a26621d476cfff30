import moduleUrl from "../engine/luoshu.wasm?url";
import { failure, type Request, type Response } from "./call";
import EngineWorker from "./worker?worker&inline";

export const engine: Promise<WebAssembly.Module> = fetch(moduleUrl)
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

/** Runs one request at a time, off the page's thread. A new one stops the last. */
export class Runner {
  private worker = new EngineWorker();
  private abandon?: () => void;

  /** Nothing if it was stopped. */
  run(request: Request, onProgress?: (share: number) => void): Promise<Response | undefined> {
    this.stop();
    const worker = this.worker;
    return new Promise((resolve) => {
      const finish = (result?: Response): void => {
        if (worker === this.worker) this.abandon = undefined;
        resolve(result);
      };
      const fail = (why: unknown): void => finish(failure(4, String(why)));
      this.abandon = finish;
      worker.onerror = (event) => fail(event.message);
      worker.onmessage = ({ data }: MessageEvent<Response | number>) =>
        typeof data === "number" ? onProgress?.(data) : finish(data);
      engine.then((module) => worker.postMessage({ module, request }), fail);
    });
  }

  stop(): void {
    if (this.abandon === undefined) return;
    this.abandon();
    this.worker.terminate();
    this.worker = new EngineWorker();
  }
}
