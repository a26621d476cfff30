declare module "*/engine/luoshu.js" {
  export interface Instance {
    _luoshu_call(request: number, onProgress: number): number;
    addFunction(callback: (share: number) => void, signature: "vd"): number;
    stringToNewUTF8(text: string): number;
    UTF8ToString(address: number): string;
  }
  export interface Settings {
    locateFile(): string;
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
  }
  export default function create(settings: Settings): Promise<Instance>;
}
