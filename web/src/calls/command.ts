// The command line that does what a request does, to show beside the form.
import type { Request } from "./types";

function quoted(word: string): string {
  return /^[\w.,:=/+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The grid, if there is one, is read from standard input. */
export function wordsOf({ verb, family, size, grid, ...options }: Request): string[] {
  // A size that does not look like one must not pass for an option or a file.
  const sizes =
    size === undefined
      ? []
      : [/^\d+(x\d+)?$/.test(String(size)) || family === "cells" ? String(size) : `--size=${size}`];
  const flags = Object.entries(options).flatMap(([key, setting]) =>
    [setting].flat().flatMap((value) => {
      const flag = `--${key.replaceAll("_", "-")}`;
      if (value === undefined) return [];
      if (typeof value === "boolean") return value ? [flag] : [];
      return String(value).startsWith("-") ? [`${flag}=${value}`] : [flag, String(value)];
    }),
  );
  return [
    verb,
    ...(family === undefined ? [] : [String(family)]),
    ...sizes,
    ...(grid === undefined ? [] : ["-"]),
    ...flags,
  ];
}

export function commandOf(request: Request): string {
  return `luoshu ${wordsOf(request).map(quoted).join(" ")}`;
}
