// What can be done on the Play tab.
import { batch, computed, signal } from "@preact/signals";
import opening from "virtual:opening";
import { Query } from "../calls/query";
import { Runner } from "../calls/runner";
import type {
  Diagnostic,
  LineTotal,
  Picture,
  Place,
  Request,
  Response,
  Rows,
  Settings,
  WholePuzzle,
} from "../calls/types";
import { language, t } from "../language";
import { wordsOf } from "../messages";
import {
  cellsOf,
  familyOf,
  freshSeed,
  givensOf,
  gridOf,
  isUnbounded,
  nameOf,
  plain,
  rulesOf,
  settingsOf,
} from "../rules";
import type { Rules, Tabs } from "../state/schema";
import { amend, change, openingRules, play } from "../state/store";

export interface Step {
  text: string;
  group: Place[];
  cell?: Place;
  value?: string;
  then?: Step[];
}

interface Hint {
  steps?: Step[];
  wrong?: Place;
  text?: string;
}

interface Verdict {
  valid: boolean;
  details: { rule: string; message: string; cells: Place[] }[];
  totals: LineTotal[];
}

/** The answer to the last button that was pressed. */
interface Reply {
  text?: string;
  steps?: Step[];
  wrong?: Place;
  error?: Diagnostic;
}

export const isPlaying = computed(() => play.value.posed !== undefined);
export const rules = computed(() => play.value.posed ?? play.value.setup);
export const selected = signal("");
export const hasPencil = signal(false);

const drawing = new Query<Picture>(() => ({ verb: "draw", ...settingsOf(rules.value) }));
/** The first puzzle's is built in, so that it shows before the engine has loaded. */
export const picture = computed(
  () =>
    drawing.result.value ??
    (JSON.stringify(rules.value) === JSON.stringify(openingRules) ? opening[language.value].picture : undefined),
);

function withGrid(verb: string, held: Record<string, string>, more: Settings = {}): Request | undefined {
  return (
    picture.value && { verb, ...settingsOf(rules.value), grid: gridOf(picture.value, held), labels: "none", ...more }
  );
}

/** The givens may show other values than the rules alone would, such as letters. */
const drawingWithGivens = new Query<Picture>(() => (isPlaying.value ? withGrid("draw", play.value.givens) : undefined));
export const guide = computed(() => drawingWithGivens.result.value ?? picture.value);

export const verdict = new Query<Verdict>(() =>
  withGrid("check", { ...play.value.entries, ...play.value.givens }, { totals: true }),
);

const lastReply = signal<{ about: Tabs["play"]; reply: Reply } | undefined>(undefined);
/** It goes as soon as anything changes. */
export const reply = computed(() => (lastReply.value?.about === play.value ? lastReply.value.reply : undefined));
export const error = computed(() => reply.value?.error ?? drawing.error.value);
export const isBusy = signal(false);

const runner = new Runner();

function say(what: Reply): void {
  lastReply.value = { about: play.peek(), reply: what };
}

export function stop(): void {
  runner.stop();
  isBusy.value = false;
}

/** Nothing if it was stopped, or if the puzzle has changed since. */
async function ask<Result>(request: Request | undefined): Promise<Response<Result> | undefined> {
  if (request === undefined) return undefined;
  const about = play.peek();
  isBusy.value = true;
  const response = await runner.run<Result>(request);
  if (response !== undefined) isBusy.value = false;
  return play.peek() === about ? response : undefined;
}

/** Homework has any numbers at all. So where none were stated and a given is not among the usual ones, any will do. */
async function askWidening<Result>(own: Rules, more: Request): Promise<{ rules: Rules; response?: Response<Result> }> {
  const response = await ask<Result>({ ...settingsOf(own), ...more });
  const mayWiden = response?.error?.code === "given-not-a-value" && own.values.trim() === "" && familyOf(own)?.has_sums;
  return mayWiden ? askWidening({ ...own, values: "rationals" }, more) : { rules: own, response };
}

export async function startNew(): Promise<void> {
  const { setup, difficulty } = play.peek();
  // Only a list of values can be drawn from, while the last homework may have had any numbers.
  const settings = settingsOf({ ...setup, regions: "", clues: "", values: isUnbounded(setup) ? "" : setup.values });
  const posed = await ask<WholePuzzle>({
    verb: "generate",
    ...settings,
    difficulty: difficulty || undefined,
    seed: freshSeed(),
    whole_puzzles: true,
  });
  const puzzle = posed?.results[0];
  const drawn = puzzle && (await ask<Picture>({ verb: "draw", ...puzzle }));
  if (puzzle && drawn?.results[0])
    change("play", { posed: rulesOf(puzzle), givens: givensOf(drawn.results[0]), entries: {}, marks: {} });
  else if (posed) say({ error: posed.error ?? drawn?.error });
}

export function typeOwn(): void {
  change("play", { posed: undefined, givens: {}, entries: {}, marks: {} });
}

export function editGivens(): void {
  change("play", { setup: rules.peek(), posed: undefined });
}

/** Every request with a grid needs to know the cells. */
function whenDrawn(): Promise<void> {
  return new Promise((resolve) => {
    const end = drawing.busy.subscribe((busy) => void (busy || queueMicrotask(() => (end(), resolve()))));
  });
}

/** Locks the givens that were typed. False if they cannot stand. */
export async function startOwn(): Promise<boolean> {
  await whenDrawn();
  const { setup, givens, posed } = play.peek();
  if (posed !== undefined || picture.value === undefined) return posed !== undefined;
  const { rules: own, response } = await askWidening<Picture>(setup, {
    verb: "draw",
    grid: gridOf(picture.value, givens),
    labels: "none",
  });
  const drawn = response?.results[0];
  if (drawn) change("play", { setup: own, posed: own, givens: givensOf(drawn) });
  else if (response) say({ error: response.error });
  await whenDrawn();
  return drawn !== undefined;
}

export async function readPasted(text: string): Promise<void> {
  const { setup } = play.peek();
  const takesSize = !familyOf(setup)?.is_figure && setup.regions === "";
  let { rules: own, response } = await askWidening<Picture>(setup, {
    verb: "draw",
    grid: text,
    ...(takesSize && { size: undefined }),
  });
  // Empty rows and columns may be margins or blanks, and then the size that is chosen decides.
  if (response?.error?.code === "ambiguous")
    ({ rules: own, response } = await askWidening<Picture>(setup, { verb: "draw", grid: text }));
  const drawn = response?.results[0];
  const last = drawn?.cells.at(-1);
  batch(() => {
    if (drawn && last) {
      const size = !takesSize ? own.size : last.row === last.column ? `${last.row}` : `${last.row}x${last.column}`;
      change("play", {
        setup: { ...own, size },
        posed: undefined,
        givens: givensOf(drawn),
        entries: {},
        marks: {},
        pasted: "",
      });
      say({ text: response?.notes.map(wordsOf).join("\n") });
    } else if (response?.error) {
      change("play", { pasted: text }, "pasted");
      say({ error: { ...response.error, field: "grid" } });
    }
  });
}

function without<Value>(held: Record<string, Value>, name: string): Record<string, Value> {
  return Object.fromEntries(Object.entries(held).filter(([other]) => other !== name));
}

/** A whole value, or "" to empty the cell. `field` groups the keys of one value into one step of undo. */
export function enter(name: string, value: string, field?: string): void {
  const { givens, entries, marks } = play.peek();
  const put = (held: Record<string, string>): Record<string, string> =>
    value === "" ? without(held, name) : { ...held, [name]: value };
  if (!isPlaying.peek()) return change("play", { givens: put(givens), entries: without(entries, name) }, field);
  if (name in givens) return;
  if (value === "" && !(name in entries)) return change("play", { marks: without(marks, name) });
  if (value === "" || !hasPencil.peek()) return change("play", { entries: put(entries) }, field);
  const own = marks[name] ?? [];
  const toggled = own.includes(value) ? own.filter((mark) => mark !== value) : [...own, value];
  change("play", { marks: { ...marks, [name]: toggled }, entries: without(entries, name) });
}

const TYPING_MILLISECONDS = 1000;
let pencilled = { name: "", text: "", time: 0, marks: [] as string[] };

/** Keys that follow each other quickly make one mark, as 1 and 2 make 12. */
function pencilKey(name: string, key: string, values: string[]): void {
  const { marks } = play.peek();
  const longer = pencilled.text + key;
  const goesOn =
    pencilled.name === name &&
    performance.now() - pencilled.time < TYPING_MILLISECONDS &&
    (values.length === 0 || values.some((value) => value.startsWith(longer)));
  pencilled = {
    name,
    text: goesOn ? longer : key,
    time: performance.now(),
    marks: goesOn ? pencilled.marks : (marks[name] ?? []),
  };
  if (values.length > 0 && !values.includes(pencilled.text)) return;
  amend("play", { marks: { ...marks, [name]: pencilled.marks } });
  enter(name, pencilled.text);
}

/** Where each value is one character, a key takes the place of what the cell held. */
export function type(name: string, typed: string): void {
  const values = isPlaying.peek() ? (guide.peek()?.values ?? []) : [];
  const isOneKeyEach = values.length > 0 && values.every((value) => value.length === 1);
  const text = typed.replace(/[！-～]/g, (wide) => plain(wide) ?? wide);
  if (isPlaying.peek() && hasPencil.peek() && text !== "" && !isOneKeyEach)
    return pencilKey(name, text.slice(-1), values);
  if (!isOneKeyEach) return enter(name, text, name);
  const key = text.length > 1 ? text.replace(play.peek().entries[name] ?? "", "").slice(-1) : text;
  const value = values.find((each) => each.toLowerCase() === key.toLowerCase());
  if (value !== undefined || key === "") enter(name, value ?? "");
}

export function clear(): void {
  change("play", isPlaying.peek() ? { entries: {}, marks: {} } : { givens: {}, entries: {}, marks: {} });
}

/** Says what is wrong, if anything is. Otherwise it gives the next steps. */
async function nextSteps(): Promise<Step[] | undefined> {
  if (!(await startOwn()) || picture.value === undefined) return undefined;
  const { givens, entries } = play.peek();
  const response = await ask<Hint>(
    withGrid("hint", givens, { entries: gridOf(picture.value, { ...entries, ...givens }) }),
  );
  const { steps, wrong, text } = response?.results[0] ?? {};
  if (response && !steps) say({ wrong, text, error: response.error });
  return steps;
}

export async function hint(): Promise<void> {
  const steps = await nextSteps();
  if (steps) say({ steps });
}

export async function check(): Promise<void> {
  const steps = await nextSteps();
  if (steps?.length) say({ text: t("No mistake so far.", "目前没有错误。") });
}

export function fillIn({ cell, value }: Step): void {
  if (cell && value) change("play", { entries: { ...play.peek().entries, [nameOf(cell)]: value } });
}

export async function solve(): Promise<void> {
  if (!(await startOwn())) return;
  const { givens } = play.peek();
  const only = await ask<Rows>(withGrid("solve", givens, { unique: true }));
  const response = only?.error ? await ask<Rows>(withGrid("solve", givens)) : only;
  const rows = response?.results[0];
  if (!rows) return response && say({ error: response.error });
  batch(() => {
    change("play", {
      entries: Object.fromEntries(Object.entries(cellsOf(rows)).filter(([name]) => !(name in givens))),
    });
    const others =
      only?.status === 1
        ? t("This is one of several solutions.", "这是多个解中的一个。")
        : t("This is a solution.", "这是一个解。");
    say({ text: only?.error ? others : t("This is the only solution.", "这是唯一的解。") });
  });
}
