// Page link 1, which had a key such as `count.size` for each field that was not at its default.
import type { Language } from "../language";
import type { Tab } from "./schema";

const JOBS: Record<string, Tab> = { solve: "play", count: "count", sheets: "sheets", designs: "designs" };

const PUZZLE = { family: "magic", size: "4", values: "", with: "", sum: "", repeats: "" };
const DEFAULTS = {
  solve: { ...PUZZLE, pasted: "", cells: "16,3,,13;,10,11,;9,,,12;4,15,14,", asked: "" },
  count: { ...PUZZLE, "up-to": "", by: "", list: "", asked: "count", page: "1" },
  sheets: {
    ...PUZZLE,
    size: "3",
    values: "1..20",
    topic: "",
    title: "",
    limit: "9",
    clues: "",
    difficulty: "easy",
    seed: "",
    replaced: "",
  },
  designs: { method: "", values: "Placebo\n5 mg\n10 mg\n20 mg", "second-values": "α\nβ\nγ\nδ", seed: "" },
};

function rulesIn({ family, size, values, sum, repeats, ...rest }: typeof PUZZLE): object {
  return { family, size, values, sum, repeats: repeats === "on", with: rest.with.split(/[\s,]+/).filter(Boolean) };
}

/** Rows were parted by ";" and cells by ",", which a cell's own text escaped. */
function givensIn(cells: string): Record<string, string> {
  const plain = (text: string): string => text.replace(/%(25|2C|3B)/g, decodeURIComponent);
  const all = cells.split(";").flatMap((row, r) => row.split(",").map((text, c) => [`${r + 1},${c + 1}`, plain(text)]));
  return Object.fromEntries(all.filter(([, text]) => text !== ""));
}

/** Names on one line were parted by any comma. */
function namesIn(text: string): string {
  return (text.trim().includes("\n") ? text.split("\n") : text.split(/[,，、]/))
    .map((name) => name.trim().replace(/[,，、]$/, ""))
    .join("\n");
}

export function fromFirstLinks(address: URLSearchParams): {
  shown: Tab;
  language?: Language;
  tabs: [Tab, unknown][];
  isWhole: boolean;
} {
  const job = address.get("job") ?? "solve";
  const unread = new Set([...address.keys()].filter((key) => key !== "job" && key !== "lang"));
  const tabs: [Tab, unknown][] = [];
  function add<Name extends keyof typeof DEFAULTS>(
    name: Name,
    convert: (fields: (typeof DEFAULTS)[Name]) => unknown,
  ): void {
    const found = Object.keys(DEFAULTS[name]).filter((key) => unread.delete(`${name}.${key}`));
    const fields = {
      ...DEFAULTS[name],
      ...Object.fromEntries(found.map((key) => [key, address.get(`${name}.${key}`)])),
    };
    if (found.length > 0 || (name === job && address.has("job"))) tabs.push([JOBS[name] ?? "play", convert(fields)]);
  }
  add("solve", (fields) => ({ setup: rulesIn(fields), givens: givensIn(fields.cells), pasted: fields.pasted }));
  add("count", ({ by, list, asked, page, ...fields }) => ({
    rules: rulesIn(fields),
    upTo: fields["up-to"],
    by,
    list,
    asked,
    page: Math.max(1, Math.floor(Number(page)) || 1),
  }));
  add("sheets", ({ title, seed, limit, clues, difficulty, ...fields }) => ({
    title,
    seed,
    // What was then called hard needed suppositions.
    sections: [
      { rules: rulesIn(fields), limit, givens: clues, difficulty: difficulty === "hard" ? "expert" : difficulty },
    ],
  }));
  add("designs", ({ method, seed, values, ...fields }) => ({
    method,
    seed,
    treatments: namesIn(values),
    second: namesIn(fields["second-values"]),
  }));
  const language = address.get("lang");
  const isKnown = Object.hasOwn(JOBS, job);
  return {
    shown: (isKnown && JOBS[job]) || "play",
    language: language === "en" || language === "zh" ? language : undefined,
    tabs,
    isWhole: isKnown && unread.size === 0,
  };
}
