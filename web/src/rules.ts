// From what was typed to the keys of a request, and back.
import opening from "virtual:opening";
import type { Cell, Family, Picture, Place, Rows, Settings, WholePuzzle } from "./calls/types";
import { language } from "./language";
import type { Rules } from "./state/schema";

export function families(): Family[] {
  return opening[language.value].families;
}

export function familyOf({ family }: Rules): Family | undefined {
  return opening[language.value].families.find(({ name }) => name === family);
}

/** A Chinese keyboard types full-width digits and commas. Nothing if the field is empty. */
export function plain(text: string): string | undefined {
  return text.replace(/[！-～\u3000]/g, (wide) => wide.normalize("NFKC")).trim() || undefined;
}

export function linesOf(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

/** A word such as `integers`, rather than a list or a range. */
export function isUnbounded({ values }: Rules): boolean {
  return /^[a-z-]+$/i.test(values.trim());
}

export function settingsOf(rules: Rules): Settings {
  const family = opening.en.families.find(({ name }) => name === rules.family);
  // A family that has rules but no sums already says how often each value comes.
  const mayChoose = !family?.has_rules || family.has_sums;
  return {
    family: rules.family,
    size: family?.usual_size.includes(" ") ? rules.size : plain(rules.size)?.replace(/\s*[×*X]\s*|\s*x\s*/, "x"),
    values: plain(rules.values),
    with: rules.with,
    sum: family?.has_sums ? plain(rules.sum) : undefined,
    repeats: (mayChoose && rules.repeats) || undefined,
    // A list says itself how often each value may come, whereas `integers` would let them all repeat.
    distinct: (mayChoose && !rules.repeats && isUnbounded(rules)) || undefined,
    regions: rules.regions.trim() || undefined,
    clues: rules.clues.trim() === "" ? undefined : linesOf(rules.clues),
  };
}

export function rulesOf({
  family,
  size,
  values = "",
  sum = "",
  regions = "",
  clues = [],
  ...rest
}: WholePuzzle): Rules {
  const lines = Array.isArray(clues) ? clues : Object.entries(clues).map(([cage, clue]) => `${cage} = ${clue}`);
  return {
    family,
    size: String(size),
    values,
    with: rest.with ?? [],
    sum,
    repeats: rest.repeats ?? false,
    regions,
    clues: lines.join("\n"),
  };
}

export function nameOf(cell: Cell | Place): string {
  return Array.isArray(cell) ? cell.join(",") : `${cell.row},${cell.column}`;
}

export function givensOf({ cells }: Picture): Record<string, string> {
  return Object.fromEntries(cells.filter(({ given }) => given !== "").map((cell) => [nameOf(cell), cell.given]));
}

/** As JSON, in which a blank is null and so can be mistaken for no value. */
export function gridOf({ cells }: Picture, held: Record<string, string>): string {
  const rows: Rows = [];
  for (const cell of cells) (rows[cell.row - 1] ??= []).push(held[nameOf(cell)]?.trim() || null);
  return JSON.stringify(rows);
}

/** The values of a grid that the engine gave, by cell. */
export function cellsOf(rows: Rows): Record<string, string> {
  return Object.fromEntries(
    rows.flatMap((row, r) => row.map((value, c) => [nameOf([r + 1, c + 1]), String(value ?? "")])),
  );
}

export function freshSeed(): string {
  return String(Math.floor(Math.random() * 1e6));
}
