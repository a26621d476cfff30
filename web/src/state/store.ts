// The one state, its history, and its copy in the browser's storage.
import { batch, computed, effect, signal } from "@preact/signals";
import * as v from "valibot";
import opening from "virtual:opening";
import { language } from "../language";
import { givensOf, rulesOf } from "../rules";
import { checked, Count, Designs, isTab, Play, Sheets, type Tab, type Tabs } from "./schema";

/** One tab as it stood. */
type Step = { [Name in Tab]: { tab: Name; was: Tabs[Name] } }[Tab];

const STORAGE_KEY = "luoshu";
const MOST_STEPS = 500;

export const openingRules = rulesOf(opening.puzzle);

const state = signal<Tabs>({
  play: v.parse(Play, {
    setup: { ...openingRules, regions: "", clues: "" },
    posed: openingRules,
    givens: givensOf(opening.en.picture),
  }),
  count: v.parse(Count, {}),
  sheets: v.parse(Sheets, {}),
  designs: v.parse(Designs, {}),
});
export const past = signal<Step[]>([]);
export const future = signal<Step[]>([]);
export const shownTab = signal<Tab>("play");
export const isUnsaved = signal(false);

export const play = computed(() => state.value.play);
export const count = computed(() => state.value.count);
export const sheets = computed(() => state.value.sheets);
export const designs = computed(() => state.value.designs);

export function stateOf<Name extends Tab>(tab: Name): Tabs[Name] {
  return state.peek()[tab];
}

/** For what follows from an earlier change, such as the puzzles that a sheet asks for. It is undone with that change. */
export function amend<Name extends Tab>(tab: Name, patch: Partial<Tabs[Name]>): void {
  state.value = { ...state.peek(), [tab]: { ...stateOf(tab), ...patch } };
}

let typingIn: string | undefined;

/** Changes that follow each other in the same `field` are undone as one. */
export function change<Name extends Tab>(tab: Name, patch: Partial<Tabs[Name]>, field?: string): void {
  batch(() => {
    if (field === undefined || typingIn !== `${tab} ${field}`)
      past.value = [...past.peek().slice(1 - MOST_STEPS), { tab, was: stateOf(tab) } as Step];
    typingIn = field && `${tab} ${field}`;
    future.value = [];
    amend(tab, patch);
  });
}

function travel(from: typeof past, to: typeof past): void {
  const step = from.peek().at(-1);
  if (step === undefined) return;
  typingIn = undefined;
  batch(() => {
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), { tab: step.tab, was: stateOf(step.tab) } as Step];
    state.value = { ...state.peek(), [step.tab]: step.was };
    shownTab.value = step.tab;
  });
}

export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);

/** Where storage is short, the oldest steps go first. */
function save(): void {
  for (let steps = MOST_STEPS; steps >= 0; steps = Math.floor(steps / 4) - 1) {
    const recent = (all: Step[]): Step[] => all.slice(Math.max(0, all.length - steps));
    const text = JSON.stringify({
      language: language.peek(),
      tabs: state.peek(),
      past: recent(past.peek()),
      future: recent(future.peek()),
    });
    try {
      // A reload must find this window's work, while a new window starts from the latest of any.
      sessionStorage.setItem(STORAGE_KEY, text);
      localStorage.setItem(STORAGE_KEY, text);
      return void (isUnsaved.value = false);
    } catch {
      continue;
    }
  }
  isUnsaved.value = true;
}

function restore(): void {
  const Steps = v.array(v.object({ tab: v.string(), was: v.unknown() }));
  const Saved = v.object({
    language: v.picklist(["en", "zh"]),
    tabs: v.record(v.string(), v.unknown()),
    past: Steps,
    future: Steps,
  });
  const saved = v.parse(
    Saved,
    JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? localStorage.getItem(STORAGE_KEY) ?? ""),
  );
  const steps = (all: v.InferOutput<typeof Steps>): Step[] =>
    all.flatMap(({ tab, was }) => {
      const whole = isTab(tab) && checked(tab, was);
      return whole ? [{ tab, was: whole } as Step] : [];
    });
  for (const { tab, was } of steps(Object.entries(saved.tabs).map(([tab, was]) => ({ tab, was }))))
    state.value = { ...state.peek(), [tab]: was };
  [language.value, past.value, future.value] = [saved.language, steps(saved.past), steps(saved.future)];
}

try {
  restore();
} catch {
  // Nothing was saved, or storage is turned off.
}

effect(() => {
  void [state.value, language.value];
  const timer = setTimeout(save, 500);
  return () => clearTimeout(timer);
});
addEventListener("pagehide", save);
