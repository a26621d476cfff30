import { defineConfig, type Plugin } from "vite";

/** Writes a service worker that keeps this build's files, so that the page opens offline. */
function offline(): Plugin {
  return {
    name: "offline",
    generateBundle(_, bundle) {
      const files = [
        "./",
        ...Object.keys(bundle)
          .filter((name) => name !== "index.html")
          .sort(),
      ];
      const source = `const files = ${JSON.stringify(files)};
const name = "luoshu " + registration.scope + " " + ${JSON.stringify(Date.now())};
addEventListener("install", (event) => event.waitUntil(caches.open(name).then(
  (cache) => cache.addAll(files.map((file) => new Request(file, { cache: file === "./" ? "reload" : "default" }))))));
addEventListener("activate", (event) => event.waitUntil(caches.keys().then((all) => Promise.all(
  all.filter((old) => old !== name && old.startsWith("luoshu " + registration.scope + " ")).map((old) => caches.delete(old))))));
addEventListener("fetch", (event) => event.respondWith(caches.open(name)
  .then((cache) => cache.match(event.request.url.replace(/index\\.html/, ""), { ignoreSearch: true, ignoreVary: true }))
  .then((kept) => kept ?? fetch(event.request))));
`;
      this.emitFile({ type: "asset", fileName: "offline.js", source });
    },
  };
}

export default defineConfig({ base: "./", plugins: [offline()] });
