// The library's drawing, with a text box over each cell.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Box, Cell, LineTotal, Picture } from "../calls/types";
import { t } from "../language";
import { nameOf } from "../rules";

export interface CellView {
  text: string;
  /** Such as "given" or "wrong". The style sheet says how each looks. */
  looks: string[];
  isLocked?: boolean;
  marks?: string[];
}

interface Props {
  picture: Picture;
  viewOf: (name: string) => CellView;
  onInput: (name: string, text: string) => void;
  selected: string;
  onSelect: (name: string) => void;
  totals?: LineTotal[];
  hasRoomForTotals?: boolean;
  /** Then a phone's own keyboard stays away. */
  hasKeypad?: boolean;
  onPaste?: (text: string) => void;
}

const DIRECTIONS: Record<string, [number, number]> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

/** The nearest cell that way, which also serves for stars and for grids with holes. */
function neighbour(cells: Cell[], from: Cell, [right, down]: [number, number]): Cell | undefined {
  const ahead = (cell: Cell): number => (cell.x - from.x) * right + (cell.y - from.y) * down;
  const cost = (cell: Cell): number => ahead(cell) + 2 * Math.abs((cell.x - from.x) * down + (cell.y - from.y) * right);
  return cells.filter((cell) => ahead(cell) > 1).sort((a, b) => cost(a) - cost(b))[0];
}

function Marks({ cell, marks, values }: { cell: Cell; marks: string[]; values: string[] }): JSX.Element {
  const slots =
    values.length > 0 && values.length <= 16 && marks.every((mark) => values.includes(mark)) ? values : marks;
  const across = Math.max(3, Math.ceil(Math.sqrt(slots.length)));
  // They start below the corner, where a cage has its clue.
  const [width, height] = [(0.84 * cell.width) / across, (0.66 * cell.height) / across];
  return (
    <g class="marks" font-size={height}>
      {slots.map(
        (mark, slot) =>
          marks.includes(mark) && (
            <text
              key={mark}
              x={cell.x + 0.08 * cell.width + ((slot % across) + 0.5) * width}
              y={cell.y + 0.28 * cell.height + (Math.floor(slot / across) + 0.9) * height}
            >
              {mark}
            </text>
          ),
      )}
    </g>
  );
}

function Totals({ totals, first }: { totals: LineTotal[]; first: Box }): JSX.Element {
  return (
    <>
      {totals.map(
        ({ label, total, full, wrong, at }) =>
          at && (
            <text
              key={label}
              class={`total ${wrong ? "wrong" : full ? "right" : ""}`}
              font-size={Math.min(14, 45 / total.length)}
              x={first.x + (at[1] - 0.5) * first.width}
              y={first.y + (at[0] - 0.5) * first.height}
            >
              {total}
            </text>
          ),
      )}
    </>
  );
}

export function Board({
  picture,
  viewOf,
  onInput,
  selected,
  onSelect,
  totals = [],
  hasRoomForTotals,
  hasKeypad,
  onPaste,
}: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const { cells } = picture;
  const margin = hasRoomForTotals ? 44 : 0;
  const [width, height] = [picture.width + 2 * margin, picture.height + margin];
  const percent = (length: number, whole: number): string => `${(100 * length) / whole}%`;
  const inTabOrder = cells.find((cell) => nameOf(cell) === selected) ?? cells[0];

  const onKeyDown = (event: KeyboardEvent, index: number, cell: Cell): void => {
    const direction = DIRECTIONS[event.key];
    if (event.isComposing || (!direction && event.key !== "Enter")) return;
    event.preventDefault();
    const next = direction ? neighbour(cells, cell, direction) : cells[(index + 1) % cells.length];
    element.current?.querySelectorAll("input")[cells.indexOf(next ?? cell)]?.focus();
  };
  const onPasteInCell = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!onPaste || !/[\s,;]|.{16}/.test(text.trim())) return; // one value goes into its cell
    event.preventDefault();
    onPaste(text);
  };

  return (
    <div
      class="board"
      ref={element}
      role="group"
      aria-label={t("The board. Move with the arrow keys.", "盘面。用方向键移动。")}
      style={{ "--ratio": width / height, "--widest": `${2.2 * width}px` }}
      onPaste={onPasteInCell}
    >
      <svg viewBox={`${-margin} 0 ${width} ${height}`} aria-hidden="true" text-anchor="middle">
        {cells.map((cell) => (
          <rect
            key={nameOf(cell)}
            class={["cell", ...viewOf(nameOf(cell)).looks, nameOf(cell) === selected ? "selected" : ""].join(" ")}
            x={cell.x}
            y={cell.y}
            width={cell.width}
            height={cell.height}
            rx={cell.round ? cell.width / 2 : 0}
          />
        ))}
        {picture.frames.map((frame, index) => (
          <rect key={index} class="frame" {...frame} />
        ))}
        {picture.strokes.map(({ style, ...ends }, index) => (
          <line key={index} class={style} {...ends} />
        ))}
        {picture.texts.map(({ x, y, size, text, centred }, index) => (
          <text key={index} class="clue" x={x} y={y} font-size={size} text-anchor={centred ? "middle" : "start"}>
            {text}
          </text>
        ))}
        {cells.map((cell) => {
          const { text, marks } = viewOf(nameOf(cell));
          return text === "" && marks && <Marks key={nameOf(cell)} cell={cell} marks={marks} values={picture.values} />;
        })}
        {cells[0] && hasRoomForTotals && <Totals totals={totals} first={cells[0]} />}
      </svg>
      {cells.map((cell, index) => {
        const name = nameOf(cell);
        const { text, looks, isLocked, marks = [] } = viewOf(name);
        const clue = picture.texts.find(
          ({ x, y }) => x > cell.x && x < cell.x + cell.width && y > cell.y && y < cell.y + cell.height,
        );
        return (
          <input
            key={name}
            class={looks.join(" ")}
            value={text}
            readOnly={isLocked}
            tabIndex={cell === inTabOrder ? 0 : -1}
            aria-label={t(`row ${cell.row}, column ${cell.column}`, `第 ${cell.row} 行第 ${cell.column} 列`)}
            aria-description={[clue?.text ?? "", ...marks].join(" ").trim() || undefined}
            aria-invalid={looks.includes("wrong") || undefined}
            inputMode={hasKeypad ? "none" : undefined}
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            style={{
              left: percent(cell.x + margin, width),
              top: percent(cell.y, height),
              width: percent(cell.width, width),
              height: percent(cell.height, height),
              // A value sits a little lower where clues are in the corners.
              paddingTop: picture.texts.length > 0 ? `${900 / width}cqw` : 0,
              fontSize: `${(100 * Math.min(26, 66 / Math.max(text.length, 1))) / width}cqw`,
            }}
            onFocus={({ currentTarget }) => {
              onSelect(name);
              currentTarget.select();
            }}
            onKeyDown={(event) => onKeyDown(event, index, cell)}
            onInput={({ currentTarget }) => {
              onInput(name, currentTarget.value);
              // What was typed may have become a pencil mark, which leaves the cell's own text as it was.
              if (currentTarget.value !== viewOf(name).text) currentTarget.value = viewOf(name).text;
            }}
          />
        );
      })}
    </div>
  );
}
