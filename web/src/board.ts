// The grid that one types in, with a total at the end of each line.
import { make, type Rows } from "./dom";
import { t } from "./language";

export interface LineTotal {
  label: string;
  total: string;
  full: boolean;
  wrong: boolean;
  /** Row and column from 1, just past the line's end. */
  at?: [number, number];
}

const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export class Board {
  private cells: HTMLInputElement[][] = [];

  constructor(private readonly element: HTMLElement) {}

  build(rows: string[][]): void {
    this.cells = rows.map((row, r) => row.map((text, c) => this.cell(text, r, c)));
    this.element.style.setProperty("--columns", String(rows[0]?.length ?? 1));
    this.element.replaceChildren(...this.cells.flat());
    this.fit();
  }

  /** Each outline lists its cells, numbered row by row from 0. */
  outline(outlines: number[][]): void {
    const around = new Map(outlines.flatMap((cells, outline) => cells.map((cell) => [cell, outline] as const)));
    const width = this.cells[0]?.length ?? 0;
    this.cells.flat().forEach((cell, i) => {
      cell.classList.toggle("box-top", i >= width && around.get(i) !== around.get(i - width));
      cell.classList.toggle("box-left", i % width > 0 && around.get(i) !== around.get(i - 1));
    });
  }

  typed(): string[][] {
    return this.cells.map((row) => row.map((cell) => cell.value.trim()));
  }

  /** Shown in the empty cells, which stay empty. */
  overlay(answer: Rows = []): void {
    this.cells.forEach((row, r) => row.forEach((cell, c) => (cell.placeholder = String(answer[r]?.[c] ?? ""))));
    this.fit();
  }

  /** Cells are given by row and column, from 1. */
  mark(kind: "wrong" | "hinted", places: [number, number][]): void {
    for (const cell of this.cells.flat()) cell.classList.remove(kind);
    for (const [r, c] of places) this.cells[r - 1]?.[c - 1]?.classList.add(kind);
  }

  showTotals(totals: LineTotal[]): void {
    for (const old of this.element.querySelectorAll(".total")) old.remove();
    this.element.classList.toggle(
      "with-totals",
      totals.some(({ at }) => at !== undefined),
    );
    for (const { label, total, full, wrong, at } of totals) {
      if (at === undefined || total === "") continue;
      const kind = wrong ? "wrong" : full ? "right" : "";
      const shown = make(
        "span",
        { class: `total ${kind}`, title: label },
        make("span", { class: "unseen" }, `${label}: `),
        total,
      );
      shown.style.gridArea = `${at[0]} / ${at[1] + 1}`;
      this.element.append(shown);
    }
  }

  private fit(): void {
    const longest = Math.max(2, ...this.cells.flat().map((cell) => (cell.value || cell.placeholder).length));
    this.element.style.setProperty("--characters", String(Math.min(longest, 8)));
  }

  private cell(text: string, r: number, c: number): HTMLInputElement {
    const label = t(`row ${r + 1}, column ${c + 1}`, `第 ${r + 1} 行第 ${c + 1} 列`);
    const cell = make("input", { "aria-label": label, autocomplete: "off", autocapitalize: "off" });
    cell.value = text;
    cell.tabIndex = r + c === 0 ? 0 : -1;
    cell.style.gridArea = `${r + 1} / ${c + 2}`;
    cell.addEventListener("focus", () => {
      for (const other of this.cells.flat()) other.tabIndex = other === cell ? 0 : -1;
      cell.select();
    });
    cell.addEventListener("keydown", (event) => {
      const move = MOVES[event.key];
      if (move === undefined) return;
      event.preventDefault();
      this.cells[r + move[0]]?.[c + move[1]]?.focus();
    });
    return cell;
  }
}
