import { call, type Request } from "./call";

addEventListener("message", async ({ data }: MessageEvent<{ module: WebAssembly.Module; request: Request }>) => {
  postMessage(await call(data.module, data.request, (share) => postMessage(share)));
});
