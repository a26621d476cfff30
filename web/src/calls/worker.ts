import { Engine } from "./engine";
import type { Request } from "./types";

let engine: Engine | undefined;

addEventListener("message", async ({ data }: MessageEvent<{ module: WebAssembly.Module; request: Request }>) => {
  engine ??= new Engine(data.module);
  postMessage(await engine.call(data.request, (progress) => postMessage(progress)));
});
