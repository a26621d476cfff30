// Keeps each section's puzzles in step with its fields. The puzzles are part of the state, and the sheet is drawn from them.
import { computed, effect, signal } from "@preact/signals";
import { Query } from "../calls/query";
import { Runner } from "../calls/runner";
import { type Diagnostic, failure, type Request, type WholePuzzle } from "../calls/types";
import { t } from "../language";
import { freshSeed, plain, settingsOf } from "../rules";
import type { Section } from "../state/schema";
import { amend, change, sheets, shownTab } from "../state/store";

const MOST_PUZZLES = 200;

/** Nothing if it is no number in range. */
export function limitOf({ limit }: Section): number | undefined {
  const number = Number(plain(limit));
  return Number.isInteger(number) && number >= 1 && number <= MOST_PUZZLES ? number : undefined;
}

/** All that decides what kind of puzzles the section has, which is not their number. */
function posing({ rules, difficulty, givens, symmetric }: Section, index: number): Request {
  const seed = plain(sheets.value.seed) ?? "";
  return {
    verb: "generate",
    ...settingsOf(rules),
    difficulty: difficulty || undefined,
    clues: plain(givens),
    symmetric,
    whole_puzzles: true,
    // Two sections of one kind must not have the same puzzles.
    seed: index === 0 || !/^\d+$/.test(seed) ? seed : `${BigInt(seed) + BigInt(index) * 1_000_000n}`,
  };
}

/** While the seed is being retyped, the puzzles stay. */
function keptPuzzles(section: Section, index: number): WholePuzzle[] {
  const isCurrent =
    section.madeFor === JSON.stringify(posing(section, index)) || plain(sheets.value.seed) === undefined;
  return isCurrent ? section.puzzles : [];
}

function withSection(index: number, patch: Partial<Section>): { sections: Section[] } {
  return {
    sections: sheets.peek().sections.map((section, own) => (own === index ? { ...section, ...patch } : section)),
  };
}

export function editSection(index: number, patch: Partial<Section>, field?: string): void {
  change("sheets", withSection(index, patch), field && `${index} ${field}`);
}

function isAmong(puzzles: WholePuzzle[], puzzle: WholePuzzle): boolean {
  const form = ({ grid, regions, clues }: WholePuzzle): string => JSON.stringify([grid, regions, clues]);
  return puzzles.some((other) => form(other) === form(puzzle));
}

effect(() => {
  const { seed, sections } = sheets.value;
  if (shownTab.value === "sheets" && seed === "" && sections.every(({ madeFor }) => madeFor === ""))
    amend("sheets", { seed: freshSeed() });
});

/** The first section that lacks puzzles, or -1. */
export const unfinished = computed(() =>
  sheets.value.sections.findIndex(
    (section, index) => keptPuzzles(section, index).length < (limitOf(section) ?? Infinity),
  ),
);

const generating = new Query<WholePuzzle>(() => {
  const section = sheets.value.sections[unfinished.value];
  if (shownTab.value !== "sheets" || !section || limitOf(section) === undefined) return undefined;
  return { ...posing(section, unfinished.value), limit: limitOf(section) };
});

// Puzzles that are there already stay, replacements among them. New ones come from the end, where the grades are highest.
effect(() => {
  const response = generating.response.value;
  const index = unfinished.peek();
  const section = sheets.peek().sections[index];
  if (response?.status !== 0 || !section) return;
  const kept = keptPuzzles(section, index);
  const fresh = response.results
    .filter((puzzle) => !isAmong(kept, puzzle))
    .slice(kept.length - response.results.length);
  amend(
    "sheets",
    withSection(index, { puzzles: [...kept, ...fresh], madeFor: JSON.stringify(posing(section, index)) }),
  );
});

export const book = new Query(() => {
  const { title, seed, sections, steps } = sheets.value;
  if (shownTab.value !== "sheets" || unfinished.value >= 0) return undefined;
  const parts = sections.map((section) => ({
    title: section.title,
    puzzles: section.puzzles.slice(0, limitOf(section)),
  }));
  return { verb: "book", title, seed: plain(seed) ?? 0, steps, sections: parts, format: "html" };
});

const replacer = new Runner();
const replacing = signal<{ about: unknown; error?: Diagnostic } | undefined>(undefined);

export const isBusy = computed(() => generating.busy.value || book.busy.value);
export const progress = generating.progress;
export const error = computed(() => {
  const section = sheets.value.sections[unfinished.value];
  const text = t(`Give a number from 1 to ${MOST_PUZZLES}.`, `请输入 1 到 ${MOST_PUZZLES} 之间的数。`);
  if (section && limitOf(section) === undefined) return { code: "", text, field: "limit", place: "" };
  return (
    generating.error.value ??
    book.error.value ??
    (replacing.value?.about === sheets.value ? replacing.value.error : undefined)
  );
});

/** With another puzzle of the same grade. */
export async function replace(index: number, place: number): Promise<void> {
  const about = sheets.peek();
  const section = about.sections[index];
  if (!section) return;
  const grades = section.difficulty.split(",");
  const difficulty = grades[Math.floor((place * grades.length) / (limitOf(section) ?? 1))] || undefined;
  for (const limit of [1, 4, 4 + section.puzzles.length]) {
    const response = await replacer.run<WholePuzzle>({
      ...posing(section, index),
      difficulty,
      seed: freshSeed(),
      limit,
    });
    if (response === undefined || sheets.peek() !== about) return;
    const other = response.results.find((puzzle) => !isAmong(section.puzzles, puzzle));
    if (other) return editSection(index, { puzzles: section.puzzles.with(place, other) });
  }
  replacing.value = { about, error: failure("no-new-puzzle").error };
}
