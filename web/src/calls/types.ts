// What the library's `call` takes and gives. docs/library.md has the keys.

export type Settings = Record<string, unknown>;
export type Request = Settings & { verb: string };

export interface Diagnostic {
  code: string;
  text: string;
  /** The key of the request that is at fault, or "". */
  field: string;
  /** "grid:2:5", or "". */
  place: string;
}

export interface Response<Result = unknown> {
  /** As the command's exit status. */
  status: number;
  /** One for each line that the command would print as JSON. */
  results: Result[];
  notes: Diagnostic[];
  error?: Diagnostic;
  /** The output in a format other than JSON, and the answers to generated puzzles. */
  text?: string;
  key?: string;
}

export interface Progress {
  share: number;
  /** Negative while it is not known. */
  secondsLeft: number;
}

export type Rows = (string | number | null)[][];
/** A row and a column, from 1. */
export type Place = [number, number];

export interface Family {
  name: string;
  heading: string;
  summary: string;
  usual_size: string;
  extras: string[];
  has_rules: boolean;
  has_sums: boolean;
  is_figure: boolean;
  has_regions: boolean;
  has_clues: boolean;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Cell extends Box {
  round: boolean;
  row: number;
  column: number;
  given: string;
}

export interface Picture {
  width: number;
  height: number;
  instructions: string;
  values: string[];
  cells: Cell[];
  frames: Box[];
  strokes: { x1: number; y1: number; x2: number; y2: number; style: string }[];
  texts: { x: number; y: number; size: number; text: string; centred: boolean }[];
}

/** With the keys of a puzzle file. */
export interface WholePuzzle {
  family: string;
  size: string | number;
  values?: string;
  sum?: string;
  with?: string[];
  repeats?: boolean;
  distinct?: boolean;
  regions?: string;
  clues?: string[] | Record<string, string | number>;
  grid?: string;
}

export interface LineTotal {
  label: string;
  total: string;
  full: boolean;
  wrong: boolean;
  /** Just past the line's end. */
  at?: Place;
}

export function failure(code: string, status = 3): Response<never> {
  return { status, results: [], notes: [], error: { code, text: "", field: "", place: "" } };
}
