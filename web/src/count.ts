import type { Request, Settings } from "./call";
import { make, type Rows, tableOf } from "./dom";
import { Job } from "./job";
import { t } from "./language";

const ON_A_PAGE = 12;
/** The errors after which an estimate is the next thing to try. */
const WORTH_ESTIMATING = ["too-long", "census-outgrows-memory", "census-order", "placements-outgrow-memory"];

interface Total {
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

function grouped(digits: string): string {
  return digits === "infinite" ? t("infinitely many", "无穷多") : BigInt(digits).toLocaleString("en");
}

function chartOf(parts: NonNullable<Total["by"]>, heading: string): HTMLTableElement {
  const most = parts.reduce((largest, { count }) => (BigInt(count) > largest ? BigInt(count) : largest), 1n);
  const rows = parts.map(({ value, count }) => {
    const bar = make("div", { class: "bar" });
    bar.style.width = `${Number((1000n * BigInt(count)) / most) / 10}%`;
    return make("tr", {}, make("th", { scope: "row" }, value), make("td", {}, grouped(count)), make("td", {}, bar));
  });
  return make("table", { class: "chart" }, make("caption", {}, heading), ...rows);
}

export class Count extends Job {
  constructor() {
    super("count");
  }

  async show(): Promise<void> {
    this.stop();
    this.clearErrors();
    this.say("");
    this.part("found").replaceChildren();
    this.part("pages").hidden = this.get("asked") !== "browse";
    this.part("offer").hidden = true;
    const asked = this.get("asked");
    if (asked === "") this.showCommand(this.request("count", this.options("by")));
    if (asked === "count") await this.count();
    if (asked === "estimate") await this.estimate();
    if (asked === "browse") await this.browse();
    if (asked === "compare") await this.compare();
  }

  protected edited(): void {
    this.set("asked", "");
    void this.show();
  }

  protected async act(button: string): Promise<void> {
    const turn = { previous: -1, next: 1 }[button];
    this.set("page", String(turn === undefined ? 1 : Math.max(1, this.page() + turn)));
    if (turn === undefined) this.set("asked", button === "stop" ? "" : button);
    await this.show();
    if (button === "stop") this.say(t("Stopped.", "已停止。"));
  }

  private page(): number {
    return Math.max(1, Math.floor(Number(this.get("page"))) || 1);
  }

  private request(verb: string, more: Settings): Request {
    return { verb, ...this.puzzle(), ...this.options("with", "values", "sum", "repeats", "up-to"), ...more };
  }

  private async count(): Promise<void> {
    const result = await this.run(this.request("count", this.options("by")));
    this.part("offer").hidden = !WORTH_ESTIMATING.includes(this.errorCode);
    if (result === undefined) return;
    const { count, by } = result.results[0] as Total;
    this.say(t(`Solutions: ${grouped(count)}`, `解的个数：${grouped(count)}`));
    const which = this.get("by");
    if (by) this.part("found").append(chartOf(by, t(`By the value of ${which}`, `按 ${which} 的值`)));
  }

  private async estimate(): Promise<void> {
    const result = await this.run(this.request("estimate", { time_limit: 5, seed: 1 }));
    if (result === undefined) return;
    const { estimate, low, high } = result.results[0] as Record<"estimate" | "low" | "high", string>;
    this.say(t(`About ${estimate} (95% interval: ${low} to ${high})`, `约 ${estimate}（95% 区间：${low} 至 ${high}）`));
  }

  private async browse(): Promise<void> {
    const first = (this.page() - 1) * ON_A_PAGE;
    const result = await this.run(this.request("list", { limit: first + ON_A_PAGE + 1 }));
    if (result === undefined) return;
    const grids = result.results.slice(first) as Rows[];
    const shown = grids.slice(0, ON_A_PAGE);
    const tables = shown.map((rows, i) => tableOf(rows, String(first + i + 1)));
    for (const row of this.get("family") === "cube" ? tables.flatMap((table) => [...table.rows]) : [])
      row.classList.toggle("layer", row.rowIndex > 0 && row.rowIndex % row.cells.length === 0);
    this.part("found").append(...tables);
    this.part<HTMLButtonElement>("previous").disabled = first === 0;
    this.part<HTMLButtonElement>("next").disabled = grids.length <= ON_A_PAGE;
    const [from, to] = [first + 1, first + shown.length];
    this.say(
      shown.length === 0
        ? t("There are none here.", "这里没有解。")
        : t(`Solutions ${from} to ${to}`, `第 ${from} 至 ${to} 个解`),
    );
  }

  private async compare(): Promise<void> {
    const result = await this.run(this.request("check", { all: true, grid: this.get("list") }));
    if (result === undefined) return;
    const verdict = result.results[0] as ListVerdict;
    const { grids, wrong, repeated } = verdict;
    if (verdict.valid) return this.say(t(`✓ Your list is complete: ${grids} grids.`, `✓ 列表完整，共 ${grids} 个。`));
    const missing = grouped(verdict.missing);
    this.say(
      t(
        `Of ${grids} grids: ${wrong} wrong, ${repeated} repeated. Missing: ${missing}.`,
        `${grids} 个之中：${wrong} 个错误，${repeated} 个重复。缺少：${missing}。`,
      ),
    );
    const entries = [...verdict.first_wrong, ...verdict.first_repeated];
    this.part("found").append(
      make(
        "ul",
        {},
        ...entries.map(({ grid, why }) => make("li", {}, t(`Grid ${grid}: ${why}`, `第 ${grid} 个：${why}`))),
      ),
    );
    if (verdict.one_missing)
      this.part("found").append(tableOf(verdict.one_missing, t("One that is missing", "缺少的一个")));
  }
}
