// Keeps the plan in step with its fields. The plan is part of the state, and is what is shown, printed and downloaded.
import { computed, effect, signal } from "@preact/signals";
import { Query } from "../calls/query";
import { Runner } from "../calls/runner";
import type { Diagnostic, Request, Rows } from "../calls/types";
import { t } from "../language";
import { download } from "../parts/fields";
import { freshSeed, linesOf, plain } from "../rules";
import { amend, designs, shownTab } from "../state/store";

const MOST_PLOTS = 20_000;

/** Names stand one on a line, or in one pasted row. A comma between digits, as in 2,4-D, belongs to its name. */
export function namesIn(text: string): string[] {
  const lines = linesOf(text);
  const parted = (separator: RegExp): string[] =>
    text
      .split(separator)
      .map((name) => name.trim())
      .filter(Boolean);
  if (lines.length !== 1) return lines;
  return [/\t/, /[;；，、]|,\s/, /(?<!\d),|,(?!\d)/, /,/].map(parted).find((names) => names.length > 1) ?? lines;
}

/** Those of this design's own fields that it has. */
export function takes(field: "subjects" | "replicates"): boolean {
  return (designs.value.method === "williams") === (field === "subjects");
}

/** While the seed is being retyped, the plan keeps the one that it has. */
const sampling = computed((): Request => {
  const { method, treatments, second, squares, length, subjects, replicates, seed, madeWithSeed } = designs.value;
  const values = namesIn(treatments);
  const seconds = namesIn(second);
  return {
    verb: "sample",
    family: "latin",
    values,
    method: method || undefined,
    size: method === "youden" ? `${values.length}x${plain(length) ?? ""}` : values.length,
    ...(method === "orthogonal" && {
      squares: plain(squares),
      second_values: seconds.length > 0 ? seconds : undefined,
    }),
    ...(takes("subjects") ? { subjects: plain(subjects) } : { limit: plain(replicates) ?? 1 }),
    seed: plain(seed) ?? madeWithSeed,
  };
});

export const isCurrent = computed(() => designs.value.madeFor === JSON.stringify(sampling.value));

const ownError = computed((): Diagnostic | undefined => {
  const { values, limit = 1, subjects = 0 } = sampling.value as Request & { values: string[] };
  const about = (field: string, text: string): Diagnostic => ({ code: "", text, field, place: "" });
  const most = MOST_PLOTS.toLocaleString("en");
  if (values.length < 2) return about("values", t("Name at least two treatments.", "请至少写出两个处理。"));
  const length = designs.value.method === "youden" ? Number(plain(designs.value.length)) : 1;
  if (!Number.isInteger(length) || length < 1 || length > values.length)
    return about("size", t(`Give a number from 1 to ${values.length}.`, `请输入 1 到 ${values.length} 之间的数。`));
  if (Number(limit) < 1) return about("limit", t("Give a number from 1.", "请输入不小于 1 的数。"));
  if (values.length * Math.max(values.length * Number(limit), Number(subjects)) <= MOST_PLOTS) return undefined;
  return about(
    "",
    t(
      `This page's limit is ${most} plots. The command makes larger plans.`,
      `本页的上限是 ${most} 个小区。更大的方案请用命令行。`,
    ),
  );
});

effect(() => {
  const { seed, madeWithSeed } = designs.value;
  if (shownTab.value === "designs" && seed === "" && madeWithSeed === "") amend("designs", { seed: freshSeed() });
});

const drawing = new Query<Rows>(() =>
  shownTab.value !== "designs" || isCurrent.value || ownError.value ? undefined : sampling.value,
);

effect(() => {
  const response = drawing.response.value;
  if (response?.status !== 0) return;
  const request = sampling.peek();
  const squares = response.results.map((rows) => rows.map((row) => row.map(String)));
  const each = squares.length / Number(request.limit ?? 1);
  const plans = Array.from({ length: squares.length / each }, (_, index) =>
    squares.slice(index * each, (index + 1) * each),
  );
  const isUnbalanced = response.notes.some(({ code }) => code === "subjects-unbalanced");
  amend("designs", { plans, madeFor: JSON.stringify(request), madeWithSeed: String(request.seed), isUnbalanced });
});

export const isBusy = drawing.busy;
export const error = computed(() => ownError.value ?? drawing.error.value);

const writer = new Runner();
/** A name that got an apostrophe in the last download. */
export const guarded = signal<string | undefined>(undefined);

export async function downloadFieldBook(): Promise<void> {
  const { plans, method, serpentine, madeWithSeed } = designs.peek();
  const response = await writer.run({
    verb: "show",
    plans,
    method,
    serpentine: serpentine && takes("replicates"),
    format: "fieldbook",
  });
  const text = response?.text;
  if (!text) return;
  guarded.value = [...new Set(plans.flat(3))].find((name) => text.includes(`"'${name.replaceAll('"', '""')}"`));
  download(`${method || "latin"}-seed-${madeWithSeed}.csv`, text);
}
