import { type Command, execute } from "./command";

addEventListener("message", async ({ data }: MessageEvent<{ module: WebAssembly.Module; command: Command }>) => {
  postMessage(await execute(data.module, data.command, (share) => postMessage(share)));
});
