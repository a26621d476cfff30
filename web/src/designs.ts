import type { Request } from "./call";
import { make, type Rows, tableOf } from "./dom";
import { freshSeed, Job } from "./job";
import { t } from "./language";

const COMMA = /[,，、]/;

export class Designs extends Job {
  constructor() {
    super("designs");
  }

  async show(): Promise<void> {
    if (!this.seeded()) return;
    const paired = this.get("method") === "orthogonal";
    this.part("second").hidden = !paired;
    if (!this.namesAreFit()) return;
    const result = await this.run(this.request("json"));
    const [first, second] = (result?.results ?? []) as Rows[];
    this.part("found").replaceChildren();
    this.say(result?.error?.text ?? "");
    if (first === undefined) return;
    const rows = paired
      ? first.map((row, r) => row.map((cell, c) => `${cell} · ${second?.[r]?.[c]}`))
      : [...first, ...(second ?? [])];
    const crossover = this.get("method") === "williams";
    const table = tableOf(rows, t(`Seed ${this.get("seed")}`, `种子 ${this.get("seed")}`));
    const [down, across] = crossover
      ? [t("Sequence", "序列"), t("Period", "时期")]
      : [t("Row", "行"), t("Column", "列")];
    [...table.rows].forEach((row, r) => row.prepend(make("th", { scope: "row" }, `${down} ${r + 1}`)));
    table
      .createTHead()
      .append(
        make(
          "tr",
          {},
          make("th"),
          ...(rows[0] ?? []).map((_, c) => make("th", { scope: "col" }, `${across} ${c + 1}`)),
        ),
      );
    table.classList.add("plan");
    this.part("found").append(table);
    this.showCommand(this.request("long"));
  }

  protected edited(): void {
    void this.show();
  }

  protected async act(button: string): Promise<void> {
    if (button === "stop") return this.stop();
    if (button === "new") this.set("seed", freshSeed());
    if (button !== "download" || !this.namesAreFit()) return this.show();
    const result = await this.run(this.request("long"));
    if (result?.status !== 0) return;
    const href = URL.createObjectURL(new Blob([result.text ?? ""], { type: "text/csv" }));
    make("a", { href, download: `${this.get("method") || "latin"}-seed-${this.get("seed").trim()}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** Names stand one on a line, or all on one between commas. */
  private names(field: string): string[] {
    const text = this.get(field).trim();
    return text
      .split(text.includes("\n") ? "\n" : COMMA)
      .map((name) => name.trim().replace(/[,，、]$/, ""))
      .filter(Boolean);
  }

  /** Complains if not. The command would take a comma or two dots for several values. */
  private namesAreFit(): boolean {
    for (const field of this.get("method") === "orthogonal" ? ["values", "second-values"] : ["values"]) {
      const names = this.names(field);
      const twice = names.find((name, i) => names.indexOf(name) !== i);
      const several = names.find((name) => COMMA.test(name) || name.includes(".."));
      if (twice === undefined && several === undefined) continue;
      this.stop();
      this.part("found").replaceChildren();
      this.complain(
        several === undefined
          ? t(`“${twice}” is listed twice.`, `“${twice}”重复了。`)
          : t(`Write “${several}” without commas or “..”.`, `请去掉“${several}”中的逗号或“..”。`),
        field,
      );
      return false;
    }
    return true;
  }

  private request(format: string): Request {
    const names = this.names("values");
    const paired = this.get("method") === "orthogonal";
    const seconds = paired ? this.names("second-values") : [];
    return {
      verb: "sample",
      family: "latin",
      size: String(Math.max(names.length, 1)),
      values: names.join(",") || ",",
      ...(seconds.length > 0 ? { second_values: seconds.join(",") } : {}),
      ...this.options("method", "seed"),
      format,
    };
  }
}
