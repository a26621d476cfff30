// The library's diagnostics, as the page words them.
import type { Diagnostic } from "./calls/types";
import { t } from "./language";

/** The page's fields, by their keys in a request. */
export function labelOf(key: string): string | undefined {
  const labels: Record<string, string> = {
    family: t("Family", "类型"),
    size: t("Size", "大小"),
    values: t("Values", "取值"),
    with: t("Further rules", "附加规则"),
    sum: t("Magic sum", "幻和"),
    repeats: t("Values may repeat", "数可以重复"),
    distinct: t("Values may repeat", "数可以重复"),
    regions: t("Regions", "区域"),
    clues: t("Clues", "提示"),
    difficulty: t("Grade", "难度"),
    rule: t("Conditions", "条件"),
    omit: t("Cells left out", "去掉的格子"),
    given: t("Givens", "已知数"),
    up_to: t("Count as one", "视为同一个"),
    by: t("Chart by", "分类作图"),
    limit: t("How many", "数量"),
    seed: t("Seed", "种子"),
    method: t("Design", "设计"),
    squares: t("Factors", "因素个数"),
    subjects: t("Subjects", "受试者人数"),
    second_values: t("Levels of the second factor", "第二个因素的水平"),
  };
  return Object.hasOwn(labels, key) ? labels[key] : undefined;
}

export function grades(): [string, string][] {
  return [
    ["easy", t("Easy", "简单")],
    ["medium", t("Medium", "中等")],
    ["hard", t("Hard", "困难")],
    ["expert", t("Expert", "专家")],
    ["", t("Any", "不限")],
  ];
}

export function equivalences(): [string, string][] {
  return [
    ["", t("Only equal grids", "仅完全相同的")],
    ["symmetry", t("Turns and reflections", "旋转与翻转")],
    ["rearrangement", t("Any rearrangement that keeps the rules", "保持规则的任意重排")],
    ["equivalence", t("Rearranging and renaming", "重排并改名")],
    ["isotopy", t("Isotopic Latin squares", "同痕的拉丁方")],
    ["main-class", t("Latin squares of one main class", "同一主类的拉丁方")],
  ];
}

/** After these, an estimate is the next thing to try. */
export const TOO_LONG = ["too-long", "census-outgrows-memory", "census-order", "placements-outgrow-memory"];

function ownWords(code: string): string | undefined {
  if (TOO_LONG.includes(code)) return t("This count would take far too long.", "这个计数需要的时间太长了。");
  return {
    "out-of-memory": t("This needs more than the page's limit of 2 GB of memory.", "所需内存超过了本页 2 GB 的上限。"),
    "no-engine": t(
      "The engine could not be loaded. It needs a browser from 2023 or later.",
      "引擎加载失败，需要 2023 年以后的浏览器。",
    ),
    "shares-disagree": t(
      "The workers' shares make no whole number, which is a bug.",
      "各部分计数之和不是整数，这是程序的错误。",
    ),
    "regions-missing": t("This family needs its regions.", "这一类题目需要填写区域。"),
    "no-new-puzzle": t("No further puzzle of this kind was found.", "没有找到更多这样的题目。"),
  }[code];
}

/** The library puts an option's name in backticks. Here it becomes a field's label, and advice about others is left out. */
export function wordsOf({ code, text, place }: Diagnostic): string {
  const own = ownWords(code);
  if (own !== undefined) return own;
  const labelled = text
    .replace(/`(\w+)(?: = ([^`]*))?`/g, (option, key: string, value?: string) => {
      const label = labelOf(key);
      const choice = new Map(equivalences()).get(value ?? "?");
      return label === undefined ? option : `“${choice ?? label + (value === undefined ? "" : `: ${value}`)}”`;
    })
    .replace(/(?<=难度为 )[a-z]+/, (grade) => new Map(grades()).get(grade) ?? grade);
  const clauses = labelled.split(/(?=; |；|\. |。)/).filter((clause, index) => index === 0 || !clause.includes("`"));
  const sentence = clauses
    .join("")
    .replace(/^“[^”]*”(: |：)/, "")
    .replaceAll("`", "");
  const [, line] = place.split(":");
  return line === undefined || line === "1" ? sentence : t(`line ${line}: ${sentence}`, `第 ${line} 行：${sentence}`);
}
