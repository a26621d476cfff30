declare module "*/engine/luoshu.js" {
  export interface Instance {
    _luoshu_call(request: number, onProgress: number): number;
    _free(address: number): void;
    addFunction(callback: (share: number, secondsLeft: number) => void, signature: "vdd"): number;
    stringToNewUTF8(text: string): number;
    UTF8ToString(address: number): string;
  }
  export interface Settings {
    locateFile(): string;
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
  }
  export default function create(settings: Settings): Promise<Instance>;
}

/** vite.config.ts makes it. */
declare module "virtual:opening" {
  interface InLanguage {
    families: import("./types").Family[];
    picture: import("./types").Picture;
  }
  const opening: { puzzle: import("./types").WholePuzzle; en: InLanguage; zh: InLanguage };
  export default opening;
}
