// Ready-made sections. Between them they cover small and large grids, and narrow and wide ranges.
import * as v from "valibot";
import { t } from "../language";
import { Section } from "../state/schema";

export function topics(): [title: string, section: Section][] {
  const all: [string, v.InferInput<typeof Section>][] = [
    [t("Adding to 15: 3×3, 1 to 9", "15 以内加减：三阶，1 到 9"), { rules: { size: "3" } }],
    [t("Adding to 60: 3×3, 1 to 20", "60 以内加减：三阶，1 到 20"), { rules: { size: "3", values: "1..20" } }],
    [t("Tens: 3×3, 10 to 200", "整十数：三阶，10 到 200"), { rules: { size: "3", values: "10..200:10" } }],
    [t("Adding four: 4×4, 1 to 16", "四个数相加：四阶，1 到 16"), { rules: { size: "4" }, limit: "4" }],
    [t("Adding five: 5×5, 1 to 25", "五个数相加：五阶，1 到 25"), { rules: { size: "5" }, limit: "4" }],
    [t("Negative numbers: 3×3, −9 to 9", "负数：三阶，−9 到 9"), { rules: { size: "3", values: "-9..9" } }],
    [t("Negative numbers: 4×4, −7 to 8", "负数：四阶，−7 到 8"), { rules: { size: "4", values: "-7..8" }, limit: "4" }],
    [
      t("Fractions: 3×3, eighths", "分数：三阶，八分之几"),
      { rules: { size: "3", values: "1/8..9/8:1/8" }, limit: "4" },
    ],
    [
      t("Fractions: 4×4, twelfths", "分数：四阶，十二分之几"),
      { rules: { size: "4", values: "1/12..16/12:1/12" }, limit: "4" },
    ],
    [t("Decimals: 4×4, tenths", "小数：四阶，一位小数"), { rules: { size: "4", values: "0.1..1.6:0.1" }, limit: "4" }],
    [t("Magic stars", "幻星"), { rules: { family: "star", size: "6" }, limit: "4" }],
    [
      t("Letters and logic: 5×5", "字母与逻辑：五阶"),
      { rules: { family: "latin", size: "5", values: "A..E" }, difficulty: "", limit: "4" },
    ],
    [t("First Sudoku: 4×4", "入门数独：四宫"), { rules: { family: "sudoku", size: "4" } }],
    [
      t("Sudoku: 9×9", "数独：九宫"),
      { rules: { family: "sudoku", size: "9" }, difficulty: "medium", limit: "4", symmetric: true },
    ],
    [
      t("Calcudoku: 6×6, easy to hard", "算独：六阶，由易到难"),
      { rules: { family: "calcudoku", size: "6" }, difficulty: "easy,medium,hard" },
    ],
    [
      t("Killer Sudoku: 9×9", "杀手数独：九宫"),
      { rules: { family: "killer", size: "9" }, difficulty: "medium", limit: "4" },
    ],
    [t("Jigsaw Sudoku: 7×7", "锯齿数独：七阶"), { rules: { family: "jigsaw", size: "7" }, limit: "4" }],
    [t("Futoshiki: 5×5", "不等号数独：五阶"), { rules: { family: "futoshiki", size: "5" }, limit: "4" }],
  ];
  return all.map(([title, section]) => [title, v.parse(Section, section)]);
}
