import { make } from "./dom";
import { freshSeed, Job } from "./job";
import { t } from "./language";

const PLAIN = { family: "magic", size: "3", values: "", with: "", difficulty: "easy", clues: "", limit: "9" };
const PRESETS: Record<string, Partial<typeof PLAIN>> = {
  adding: { values: "1..20" },
  negative: { values: "-9..9" },
  fractions: { values: "1/8..9/8:1/8", limit: "4" },
  decimals: { values: "0.1..1.6:0.1", size: "4", limit: "4" },
  large: { size: "4", difficulty: "medium", limit: "4" },
  stars: { family: "star", size: "6", limit: "4" },
  letters: { family: "latin", size: "5", values: "A..E", difficulty: "medium", limit: "4" },
  young: { family: "sudoku", size: "4", limit: "4" },
  sudoku: { family: "sudoku", size: "9", difficulty: "medium", limit: "4" },
};

export class Sheets extends Job {
  /** Whether the frames hold what the fields ask for. */
  private ready = false;

  constructor() {
    super("sheets");
  }

  async show(): Promise<void> {
    if (!this.seeded()) return;
    const replace = this.get("replaced").split(",").filter(Boolean);
    const options = this.options("values", "with", "difficulty", "clues", "limit", "title", "seed");
    this.ready = false;
    const result = await this.run({ verb: "generate", ...this.puzzle(), ...options, replace, format: "html" });
    if (result === undefined && this.busy) return;
    // The frames run no script, and the library has escaped the title.
    this.part<HTMLIFrameElement>("sheet").srcdoc = result?.text ?? "";
    this.part<HTMLIFrameElement>("key").srcdoc = result?.key ?? "";
    if (result === undefined) return this.say("");
    this.ready = result.status === 0;
    const told = [...result.notes.filter(({ code }) => code !== "seed"), ...(result.error ? [result.error] : [])];
    this.say(told.map(({ text }) => text).join("\n"));
    const buttons = this.part("replace");
    const puzzles = Math.min((result.text ?? "").split("<svg ").length - 1, 100);
    while (buttons.children.length > puzzles) buttons.lastElementChild?.remove();
    for (let number = 1; number <= puzzles; number += 1) {
      const button =
        buttons.children[number - 1] ?? buttons.appendChild(make("button", { value: `${number}` }, `${number}`));
      button.setAttribute("aria-label", t(`Replace puzzle ${number}`, `替换第 ${number} 题`));
    }
  }

  protected edited({ name }: { name: string }): void {
    const preset = name === "topic" ? PRESETS[this.get("topic")] : undefined;
    for (const [field, value] of Object.entries(preset ? { ...PLAIN, ...preset } : {})) this.set(field, value);
    if (name === "family") this.set("values", "");
    if (name !== "title") this.set("replaced", "");
    void this.show();
  }

  protected async act(button: string): Promise<void> {
    if (button === "stop") return this.stop();
    if (button === "sheet" || button === "key") {
      if (!this.ready) return;
      this.part(button).closest("details")?.setAttribute("open", "");
      return this.part<HTMLIFrameElement>(button).contentWindow?.print();
    }
    if (button === "new") this.set("seed", freshSeed());
    if (button !== "show") this.set("replaced", button === "new" ? "" : `${this.get("replaced")},${button}`);
    return this.show();
  }
}
