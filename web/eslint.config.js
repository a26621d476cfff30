import typescript from "typescript-eslint";

export default [{ ignores: ["dist", "engine"] }, ...typescript.configs.strict];
