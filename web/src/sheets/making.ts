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

/** While the seed is being retyped, the sheet keeps the one that it has. */
const seed = computed(() => plain(sheets.value.seed) ?? sheets.value.madeWithSeed);

/** All that decides what kind of puzzles the section has, which is not their number. */
function posing({ rules, difficulty, givens, symmetric, offset }: Section): Request {
  return {
    verb: "generate",
    ...settingsOf(rules),
    difficulty: difficulty || undefined,
    clues: plain(givens),
    symmetric,
    whole_puzzles: true,
    seed: /^\d+$/.test(seed.value) ? `${BigInt(seed.value) + BigInt(offset)}` : seed.value,
  };
}

function keptPuzzles(section: Section): WholePuzzle[] {
  return section.madeFor === JSON.stringify(posing(section)) ? section.puzzles : [];
}

/** Several grades share a section's puzzles in rising order, and the first ones get what is left over. */
function shares({ difficulty }: Section, total: number): number[] {
  const grades = difficulty.split(",").length;
  return Array.from({ length: grades }, (_, grade) => Math.ceil((total - grade) / grades));
}

function byGrade(section: Section, puzzles: WholePuzzle[]): WholePuzzle[][] {
  const rest = [...puzzles];
  return shares(section, puzzles.length).map((share) => rest.splice(0, share));
}

export function shownPuzzles(section: Section): WholePuzzle[] {
  const wanted = shares(section, limitOf(section) ?? 0);
  return byGrade(section, section.puzzles).flatMap((puzzles, grade) => puzzles.slice(0, wanted[grade]));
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
  const { seed, madeWithSeed } = sheets.value;
  if (shownTab.value === "sheets" && seed === "" && madeWithSeed === "") amend("sheets", { seed: freshSeed() });
});

/** The first section that lacks puzzles, or -1. */
export const unfinished = computed(() =>
  sheets.value.sections.findIndex((section) => keptPuzzles(section).length < (limitOf(section) ?? Infinity)),
);

const generating = new Query<WholePuzzle>(() => {
  const section = sheets.value.sections[unfinished.value];
  if (shownTab.value !== "sheets" || !section || limitOf(section) === undefined) return undefined;
  return { ...posing(section), limit: limitOf(section) };
});

// Puzzles that are there already stay, replacements among them.
effect(() => {
  const response = generating.response.value;
  const index = unfinished.peek();
  const section = sheets.peek().sections[index];
  if (response?.status !== 0 || !section) return;
  const kept = keptPuzzles(section);
  const old = byGrade(section, kept);
  const puzzles = byGrade(section, response.results).flatMap((fresh, grade) =>
    [
      ...(old[grade] ?? []),
      ...fresh.filter((puzzle) => !isAmong(kept, puzzle)).slice((old[grade]?.length ?? 0) - fresh.length),
    ].slice(0, fresh.length),
  );
  amend("sheets", {
    ...withSection(index, { puzzles, madeFor: JSON.stringify(posing(section)) }),
    madeWithSeed: seed.peek(),
  });
});

export const book = new Query(() => {
  const { title, sections, steps } = sheets.value;
  if (shownTab.value !== "sheets" || unfinished.value >= 0) return undefined;
  const parts = sections.map((section) => ({
    title: section.title,
    puzzles: shownPuzzles(section),
  }));
  return { verb: "book", title, seed: seed.value, steps, sections: parts, format: "html" };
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
export async function replace(index: number, puzzle: WholePuzzle): Promise<void> {
  const about = sheets.peek();
  const section = about.sections[index];
  if (!section) return;
  const grade = byGrade(section, section.puzzles).findIndex((own) => own.includes(puzzle));
  const difficulty = section.difficulty.split(",")[grade] || undefined;
  for (const limit of [1, 4, 4 + section.puzzles.length]) {
    const response = await replacer.run<WholePuzzle>({
      ...posing(section),
      difficulty,
      seed: freshSeed(),
      limit,
    });
    if (response === undefined || sheets.peek() !== about) return;
    const other = response.results.find((each) => !isAmong(section.puzzles, each));
    if (other) return editSection(index, { puzzles: section.puzzles.with(section.puzzles.indexOf(puzzle), other) });
  }
  replacing.value = { about, error: failure("no-new-puzzle").error };
}
