import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { generateSW } from "workbox-build";
import { Engine } from "./src/calls/engine.ts";
import type { Picture, WholePuzzle } from "./src/calls/types.ts";

/** Asks the engine at build time for what the page shows before the engine has loaded. */
function opening(): Plugin {
  return {
    name: "opening",
    resolveId: (id) => (id === "virtual:opening" ? "\0opening" : undefined),
    async load(id) {
      if (id !== "\0opening") return undefined;
      // The module is built for a worker, and looks for these.
      Object.assign(globalThis, { self: { location: { href: "" } }, WorkerGlobalScope: Object });
      const engine = new Engine(await WebAssembly.compile(readFileSync("engine/luoshu.wasm")));
      const posing = { verb: "generate", family: "calcudoku", size: 4, seed: 12, whole_puzzles: true };
      const puzzle = (await engine.call(posing)).results[0] as WholePuzzle;
      const inLanguage = async (lang: string): Promise<object> => ({
        families: (await engine.call({ verb: "families", lang })).results,
        picture: (await engine.call({ verb: "draw", ...puzzle, lang })).results[0] as Picture,
      });
      return `export default ${JSON.stringify({ puzzle, en: await inLanguage("en"), zh: await inLanguage("zh") })}`;
    },
  };
}

/** The page itself comes from the network while there is one, so that a reload always shows the newest build. */
function offline(): Plugin {
  const keptPage = "index.html?offline";
  let folder = "";
  return {
    name: "offline",
    apply: "build",
    configResolved: ({ build }) => void (folder = build.outDir),
    async closeBundle() {
      await generateSW({
        globDirectory: folder,
        globPatterns: ["index.html", "assets/*"],
        maximumFileSizeToCacheInBytes: 20e6,
        modifyURLPrefix: { "index.html": keptPage },
        runtimeCaching: [
          {
            urlPattern: ({ request }) => request.mode === "navigate",
            handler: "NetworkOnly",
            options: { precacheFallback: { fallbackURL: keptPage } },
          },
        ],
        swDest: `${folder}/offline.js`,
        inlineWorkboxRuntime: true,
        skipWaiting: true,
        clientsClaim: true,
        sourcemap: false,
      });
    },
  };
}

export default defineConfig({ base: "./", plugins: [opening(), offline()] });
