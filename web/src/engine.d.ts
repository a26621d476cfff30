declare module "*/engine/luoshu.js" {
  export interface Instance {
    callMain(words: string[]): number;
    FS: { writeFile(path: string, text: string): void; readFile(path: string, how: { encoding: "utf8" }): string };
  }
  export interface Settings {
    printErr(line: string): void;
    locateFile(): string;
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
  }
  export default function create(settings: Settings): Promise<Instance>;
}
