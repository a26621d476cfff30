// What the Count tab asks of the engine.
import { computed, effect, signal } from "@preact/signals";
import { Query } from "../calls/query";
import { Runner } from "../calls/runner";
import { Team } from "../calls/team";
import type { Picture, Request, Rows, Settings } from "../calls/types";
import { t } from "../language";
import { wordsOf } from "../messages";
import { download } from "../parts/fields";
import { linesOf, nameOf, plain, settingsOf } from "../rules";
import { count, shownTab } from "../state/store";

export const ON_A_PAGE = 12;
const MOST_DOWNLOADED = 100_000;

export interface Total {
  count: string;
  by?: { value: string; count: string }[];
}

interface ListVerdict {
  valid: boolean;
  grids: number;
  wrong: number;
  repeated: number;
  missing: string;
  one_missing: Rows | null;
  first_wrong: { grid: number; why: string }[];
  first_repeated: { grid: number; why: string }[];
}

/** A count that was saved does not start again until its tab is opened. After that it goes on behind the others. */
const wasOpened = signal(false);
effect(() => void (shownTab.value === "count" && (wasOpened.value = true)));

function shape(): Settings {
  const { rules, omit } = count.value;
  return {
    ...settingsOf(rules),
    omit:
      rules.family === "grid"
        ? plain(omit)
            ?.replace(/\s*,\s*/g, ",")
            .split(/[\s;]+/)
        : undefined,
  };
}

export const drawing = new Query<Picture>(() => (wasOpened.value ? { verb: "draw", ...shape() } : undefined));

/** Nothing until it is known which cells there are, since givens outside the shape are kept but not meant. */
export function request(verb: string, more: Settings = {}): Request | undefined {
  const { givens, conditions, upTo } = count.value;
  const cells = drawing.result.value?.cells;
  if (!drawing.response.value || (!cells && drawing.error.value?.code !== "board-too-large")) return undefined;
  const given = (cells ?? [])
    .map(nameOf)
    .flatMap((name) => (plain(givens[name] ?? "") ? [`${name}=${plain(givens[name] ?? "")}`] : []));
  return { verb, ...shape(), given, rule: linesOf(conditions), up_to: upTo || undefined, ...more };
}

const isAsked = (...buttons: string[]): boolean => buttons.includes(count.value.asked);

/** Browsing needs it too, for the number of pages. */
export const total = new Query<Total>(
  () =>
    isAsked("count", "browse")
      ? request("count", { by: isAsked("count") ? plain(count.value.by) : undefined })
      : undefined,
  new Team(),
);
export const estimate = new Query<Record<"estimate" | "low" | "high", string>>(() =>
  isAsked("estimate") ? request("estimate", { time_limit: 5, seed: 1 }) : undefined,
);
export const page = new Query<Rows>(() =>
  isAsked("browse") ? request("list", { limit: count.value.page * ON_A_PAGE + 1 }) : undefined,
);
export const comparison = new Query<ListVerdict>(() =>
  isAsked("compare") ? request("check", { all: true, grid: count.value.list }) : undefined,
);

export const present = computed(
  () => ({ count: total, browse: page, estimate, compare: comparison, "": undefined })[count.value.asked],
);
export const error = computed(() => {
  const drawn = drawing.error.value?.code === "board-too-large" ? undefined : drawing.error.value;
  const own = present.value?.error.value;
  return drawn ?? (own && (own.place.startsWith("grid") || own.code === "no-grid") ? { ...own, field: "grid" } : own);
});

const downloader = new Runner();
export const downloadNote = signal("");

export async function downloadList(): Promise<void> {
  const asked = request("list", { limit: MOST_DOWNLOADED + 1, format: "line" });
  downloadNote.value = t("Listing…", "正在列出……");
  const response = asked && (await downloader.run(asked));
  const lines = linesOf(response?.text ?? "");
  const most = MOST_DOWNLOADED.toLocaleString("en");
  downloadNote.value = response?.error
    ? wordsOf(response.error)
    : lines.length <= MOST_DOWNLOADED
      ? ""
      : t(
          `The file has the first ${most}, which is this page's limit. The command lists them all.`,
          `文件里是前 ${most} 个解，这是本页的上限。用命令行可以列出全部。`,
        );
  if (response?.status === 0)
    download(
      "solutions.txt",
      lines
        .slice(0, MOST_DOWNLOADED)
        .map((line) => `${line}\n`)
        .join(""),
    );
}
