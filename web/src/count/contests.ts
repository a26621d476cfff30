// Problems from contests, as docs/recipes.md poses them.
import * as v from "valibot";
import { t } from "../language";
import { Count, type Tabs } from "../state/schema";

export function contests(): [title: string, problem: Tabs["count"]][] {
  const named = (size: string, values: string, conditions: string): v.InferInput<typeof Count> => ({
    rules: { family: "cells", size, values },
    conditions,
  });
  const all: [string, v.InferInput<typeof Count>][] = [
    [t("4×4 with 1 in a corner", "四阶幻方"), { givens: { "1,1": "1" } }],
    [t("Latin squares of order 7", "七阶拉丁方"), { rules: { family: "latin", size: "7", with: ["first-row"] } }],
    [
      t("Numbers that must not touch", "方格填数"),
      {
        rules: { family: "grid", size: "3x4", values: "0..9" },
        omit: "1,1 3,4",
        conditions: "for x y in touching: abs(x - y) != 1",
      },
    ],
    [t("Make ten", "凑算式"), named("A B C D E F G H I", "1..9", "A + B/C + [DEF]/[GHI] = 10")],
    [
      t("A sum in Chinese", "三羊献瑞"),
      named("祥 瑞 生 辉 三 羊 献 气", "0..9", "[祥瑞生辉] + [三羊献瑞] = [三羊生瑞气]"),
    ],
    ["SEND + MORE", named("S E N D M O R Y", "0..9", "[SEND] + [MORE] = [MONEY]")],
    [
      t("Prime neighbours", "P1549 棋盘问题"),
      { rules: { family: "grid", size: "4" }, givens: { "1,1": "1" }, conditions: "for x y in adjacent: prime(x + y)" },
    ],
    [t("A triangle of cards", "纸牌三角形"), { rules: { family: "triangle", size: "4" }, upTo: "symmetry" }],
  ];
  return all.map(([title, problem]) => [title, v.parse(Count, problem)]);
}
