import moduleUrl from "../../engine/luoshu.wasm?url";
import { language } from "../language";
import { failure, type Progress, type Request, type Response } from "./types";
import EngineWorker from "./worker?worker&inline";

export const compiled: Promise<WebAssembly.Module> = fetch(moduleUrl)
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

export interface Runs {
  /** Nothing if it was stopped, as it is by the next request. */
  run<Result>(request: Request, onProgress?: (progress: Progress) => void): Promise<Response<Result> | undefined>;
  stop(): void;
}

/** Most requests end within this, which is sooner than a new worker would start. */
const GRACE_MILLISECONDS = 150;

/** Runs one request at a time, off the page's thread. */
export class Runner implements Runs {
  private worker?: Worker;
  private turn = 0;
  private working: Promise<unknown> = Promise.resolve();
  private abandon?: () => void;

  async run<Result>(
    request: Request,
    onProgress?: (progress: Progress) => void,
  ): Promise<Response<Result> | undefined> {
    this.stop();
    const turn = this.turn;
    const module = await compiled.catch(() => undefined);
    await this.working;
    if (turn !== this.turn) return undefined;
    if (module === undefined) return failure("no-engine", 4);
    const worker = (this.worker ??= new EngineWorker());
    const answer = new Promise<Response<Result> | undefined>((resolve) => {
      this.abandon = () => resolve(undefined);
      worker.onerror = () => resolve(failure("no-engine", 4));
      worker.onmessage = ({ data }: MessageEvent<Response<Result> | Progress>) =>
        "share" in data ? turn === this.turn && onProgress?.(data) : resolve(data);
      worker.postMessage({ module, request: { ...request, lang: language.peek() } });
    }).finally(() => (this.abandon = undefined));
    this.working = answer;
    const response = await answer;
    return turn === this.turn ? response : undefined;
  }

  stop(): void {
    this.turn += 1;
    const abandon = this.abandon;
    if (abandon === undefined) return;
    setTimeout(() => {
      if (this.abandon !== abandon) return;
      this.worker?.terminate();
      this.worker = undefined;
      abandon();
    }, GRACE_MILLISECONDS);
  }
}
