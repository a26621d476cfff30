import { Board, type LineTotal } from "./board";
import type { Request, Settings } from "./call";
import type { Rows } from "./dom";
import { Job } from "./job";
import { t } from "./language";
import { Runner } from "./runner";

const LARGEST_SIDE = 25;

interface Verdict {
  valid: boolean;
  details: { rule: string; message: string; cells: [number, number][] }[];
  totals: LineTotal[];
}

interface Step {
  text: string;
  cell?: [number, number];
  value?: string;
}

export class Solve extends Job {
  private readonly board = new Board(this.part("board"));
  /** Checks run beside whatever else does, so that typing never waits. */
  private readonly checker = new Runner();

  constructor() {
    super("solve");
    this.part("board").addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (!/[\s,;]|.{16}/.test(text.trim())) return;
      event.preventDefault();
      this.set("pasted", text);
      void this.readPasted();
    });
  }

  async show(): Promise<void> {
    this.clearErrors();
    const [height, width] = this.dimensions() ?? [];
    if (height === undefined || width === undefined) {
      return this.complain(
        t(
          `Give a size from 1 to ${LARGEST_SIDE}, such as 4 or 3x5.`,
          `请输入 1 到 ${LARGEST_SIDE} 的大小，如 4 或 3x5。`,
        ),
        "size",
      );
    }
    const kept = this.keptCells();
    const cells = Array.from({ length: height }, (_, r) => Array.from({ length: width }, (_, c) => kept[r]?.[c] ?? ""));
    this.board.build(cells);
    await Promise.all([this.check(), this.answer()]);
  }

  protected edited(field: { name: string }): void {
    if (field.name === "pasted") return;
    this.forgetAnswer();
    if (field.name === "" && this.dimensions()) {
      this.keep(this.board.typed());
      return void this.check();
    }
    if (field.name === "family" && this.isDefault("cells")) this.keep([]);
    void this.show();
  }

  protected async act(button: string): Promise<void> {
    this.forgetAnswer();
    if (button === "read") return this.readPasted();
    if (button === "hint") return this.hint();
    if (button === "clear") {
      this.keep([]);
      return this.show();
    }
    if (button !== "stop") this.set("asked", button);
    return this.answer();
  }

  private dimensions(): [number, number] | undefined {
    const [, rows = "", columns = rows] = /^(\d+)(?:x(\d+))?$/.exec(this.get("size").trim()) ?? [];
    const sides: [number, number] = [Number(rows), Number(columns)];
    return sides.every((side) => side >= 1 && side <= LARGEST_SIDE) ? sides : undefined;
  }

  /** Rows are parted by ";" and cells by ",", which a cell's own text escapes. */
  private keep(cells: string[][]): void {
    const escaped = (text: string): string => text.replace(/[%,;]/g, encodeURIComponent);
    this.set("cells", cells.map((row) => row.map(escaped).join(",")).join(";"));
  }

  private keptCells(): string[][] {
    const plain = (text: string): string => text.replace(/%(25|2C|3B)/g, decodeURIComponent);
    return this.get("cells")
      .split(";")
      .map((row) => row.split(",").map(plain));
  }

  private forgetAnswer(): void {
    this.stop();
    this.set("asked", "");
    this.say("");
    this.board.overlay();
    this.board.mark("hinted", []);
  }

  private request(verb: string, more: Settings): Request {
    const rows = this.withoutMarks(this.board.typed()).map((row) =>
      row.map((text) => (text === "" ? null : /^[1-9]\d{0,8}$/.test(text) ? Number(text) : text)),
    );
    const options = this.options("with", "values", "sum", "repeats");
    return { verb, ...this.puzzle(), grid: JSON.stringify(rows), ...options, ...more };
  }

  private async check(): Promise<void> {
    const request = this.request("check", { totals: true });
    if (this.get("asked") === "") this.showCommand(request);
    const result = await this.checker.run(request);
    if (result === undefined) return;
    if (result.drawing) this.board.outline(result.drawing.outlines);
    const verdict = result.results[0] as Verdict | undefined;
    const faults = verdict?.details.filter(({ rule }) => rule !== "blanks") ?? [];
    this.board.showTotals(verdict?.totals ?? []);
    this.board.mark(
      "wrong",
      faults.flatMap(({ cells }) => cells),
    );
    if (result.error) this.report(result.error, "cells");
    else if (this.get("asked") === "") this.clearErrors();
    const fine = verdict?.valid
      ? t("✓ Every rule holds.", "✓ 全部规则都成立。")
      : t("No rule is broken so far.", "目前没有违反规则。");
    const list = this.part("faults");
    list.classList.toggle("wrong", faults.length > 0);
    list.textContent =
      verdict === undefined
        ? ""
        : faults
            .slice(0, 6)
            .map(({ message }) => message)
            .join("\n") || fine;
  }

  private async answer(): Promise<void> {
    const asked = this.get("asked");
    if (asked === "") return;
    const result = await this.run(this.request("solve", { unique: asked === "unique" }));
    if (result === undefined) return;
    if (result.error) return this.say(result.error.text);
    if (asked === "unique") return this.say(t("There is exactly one solution.", "恰好有一个解。"));
    const solution = result.results[0] as Rows;
    // Marks that the library took for blanks would hide their answers.
    const cells = this.board.typed();
    const isMark = (text: string, r: number, c: number): boolean =>
      /^(0|-1|[xX×]|[._?*□-]+)$/.test(text) && text !== String(solution[r]?.[c]);
    if (cells.some((row, r) => row.some((text, c) => isMark(text, r, c)))) {
      this.keep(cells.map((row, r) => row.map((text, c) => (isMark(text, r, c) ? "" : text))));
      return this.show();
    }
    this.board.overlay(solution);
    this.say(t("Here is a solution, in blue.", "蓝色的是一个解。"));
  }

  private async hint(): Promise<void> {
    const request = this.request("solve", { steps: true });
    const result = await this.run(request);
    if (result === undefined) return;
    if (result.error) return this.say(result.error.text);
    const { steps } = result.results[0] as { steps: Step[] };
    const next = steps.findIndex(({ cell }) => cell !== undefined);
    const { cell, value = "" } = steps[next] ?? {};
    if (cell === undefined) return this.say(t("The grid is full.", "已经填满了。"));
    this.keep(
      this.board.typed().map((row, r) => row.map((text, c) => (r + 1 === cell[0] && c + 1 === cell[1] ? value : text))),
    );
    await this.show();
    this.showCommand(request);
    this.board.mark("hinted", [cell]);
    this.say(
      steps
        .slice(0, next + 1)
        .map(({ text }) => text)
        .join("\n"),
    );
  }

  /** The library takes no `x` or `0` for a blank beside empty cells, but a board has those whatever the user types. */
  private withoutMarks(rows: string[][]): string[][] {
    const isCross = (text: string): boolean => /^[x×]$/i.test(text);
    const crossesAreBlanks =
      !/[x×]/i.test(this.get("values")) &&
      rows.flat().every((text) => isCross(text) || /^[-\d./]*$/.test(text)) &&
      rows.flat().some((text) => /\d/.test(text));
    const zerosAreBlanks = this.zerosAreBlanks(rows);
    const isMark = (text: string): boolean => (isCross(text) ? crossesAreBlanks : text === "0" && zerosAreBlanks);
    return rows.map((row) => row.map((text) => (isMark(text) ? "" : text)));
  }

  /** They are, where the rules would not let so many stand. */
  private zerosAreBlanks(rows: string[][]): boolean {
    const repeatZero = (line: string[]): boolean => line.indexOf("0") !== line.lastIndexOf("0");
    if (this.get("family").endsWith("magic"))
      return this.get("repeats") === "" && !/negative/.test(this.get("values")) && repeatZero(rows.flat());
    return [...rows, ...(rows[0] ?? []).map((_, c) => rows.map((row) => row[c] ?? ""))].some(repeatZero);
  }

  private async readPasted(): Promise<void> {
    const result = await this.run({ verb: "show", grid: this.get("pasted") });
    if (result === undefined) return;
    const [first = [], ...others] = result.results as Rows[];
    const rows = first.map((row) => row.map((cell) => String(cell ?? "")));
    const width = rows[0]?.length ?? 0;
    this.set("size", rows.length === width ? String(width) : `${rows.length}x${width}`);
    this.keep(this.withoutMarks(rows));
    this.set("pasted", "");
    await this.show();
    this.say(
      [
        ...result.notes.map(({ text }) => text),
        ...(others.length > 0 ? [t("This is the first of several grids.", "这是其中的第一个方阵。")] : []),
      ].join("\n"),
    );
  }
}
