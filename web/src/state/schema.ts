// The whole state of the page. What comes from a link or from storage is checked against this, and gaps get defaults.
import * as v from "valibot";

const text = (usual = ""): v.OptionalSchema<v.StringSchema<undefined>, string> => v.optional(v.string(), usual);
const flag = v.optional(v.boolean(), false);
/** By "row,column", so that a cell keeps what it holds when the size changes. */
const byCell = v.optional(v.record(v.string(), v.string()), {});

/** A puzzle's rules, as they were typed. */
export const Rules = v.object({
  family: text("magic"),
  size: text("4"),
  values: text(),
  with: v.optional(v.array(v.string()), []),
  sum: text(),
  repeats: flag,
  regions: text(),
  clues: text(),
});

/** Only these keys, since it is sent to the engine as it is. */
const WholePuzzle = v.object({
  family: v.string(),
  size: v.union([v.string(), v.number()]),
  values: v.optional(v.string()),
  sum: v.optional(v.string()),
  with: v.optional(v.array(v.string())),
  repeats: v.optional(v.boolean()),
  distinct: v.optional(v.boolean()),
  regions: v.optional(v.string()),
  clues: v.optional(v.union([v.array(v.string()), v.record(v.string(), v.union([v.string(), v.number()]))])),
  grid: v.optional(v.string()),
});

export const Play = v.object({
  /** For the next new puzzle, and for one that is being typed. */
  setup: v.optional(Rules, {}),
  difficulty: text("medium"),
  /** The rules of the puzzle that is being played. Nothing while its givens are being typed. */
  posed: v.optional(Rules),
  givens: byCell,
  entries: byCell,
  marks: v.optional(v.record(v.string(), v.array(v.string())), {}),
  pasted: text(),
});

export const Count = v.object({
  rules: v.optional(Rules, {}),
  givens: byCell,
  conditions: text(),
  omit: text(),
  upTo: text(),
  by: text(),
  list: text(),
  asked: v.optional(v.picklist(["", "count", "browse", "estimate", "compare"]), "count"),
  page: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)), 1),
});

export const Section = v.object({
  title: text(),
  rules: v.optional(Rules, { size: "3", values: "1..20" }),
  difficulty: text("easy"),
  limit: text("6"),
  givens: text(),
  symmetric: flag,
  /** Added to the seed, so that two sections of one kind have different puzzles. */
  offset: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(0)), 0),
  /** There may be more than are shown. `madeFor` is the request that they came from. */
  puzzles: v.optional(v.array(WholePuzzle), []),
  madeFor: text(),
});

export const Sheets = v.object({
  title: text(),
  seed: text(),
  madeWithSeed: text(),
  sections: v.optional(v.pipe(v.array(Section), v.minLength(1)), [{}]),
  show: v.optional(v.picklist(["puzzles", "key", "both"]), "puzzles"),
  steps: flag,
});

export const Designs = v.object({
  method: text(),
  treatments: text("Placebo\n5 mg\n10 mg\n20 mg"),
  second: text("α\nβ\nγ\nδ"),
  squares: text("2"),
  length: text("3"),
  subjects: text(),
  replicates: text("1"),
  serpentine: flag,
  seed: text(),
  /** For each replicate, its squares as rows of names. */
  plans: v.optional(v.array(v.array(v.array(v.array(v.string())))), []),
  madeFor: text(),
  madeWithSeed: text(),
  isUnbalanced: flag,
});

export const TABS = { play: Play, count: Count, sheets: Sheets, designs: Designs };

export type Rules = v.InferOutput<typeof Rules>;
export type Section = v.InferOutput<typeof Section>;
export type Tab = keyof typeof TABS;
export type Tabs = { [Name in Tab]: v.InferOutput<(typeof TABS)[Name]> };

export function isTab(name: unknown): name is Tab {
  return typeof name === "string" && Object.hasOwn(TABS, name);
}

/** Nothing if it does not fit. */
export function checked<Name extends Tab>(tab: Name, data: unknown): Tabs[Name] | undefined {
  const result = v.safeParse(TABS[tab], data);
  return result.success ? (result.output as Tabs[Name]) : undefined;
}
