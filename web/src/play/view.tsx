import type { JSX } from "preact";
import { t } from "../language";
import { grades } from "../messages";
import { Board, type CellView } from "../parts/board";
import { Busy, ErrorContext, Field, More, OtherFault } from "../parts/fields";
import { FamilyFields, FURTHER_FIELDS, FurtherFields, RULE_FIELDS } from "../parts/rule-fields";
import { familyOf, nameOf } from "../rules";
import type { Rules } from "../state/schema";
import { change, play } from "../state/store";
import * as game from "./game";

/** While typing, a given that is none of the usual values is no fault yet. */
function faults(): { message: string; cells: [number, number][] }[] {
  const ignored = game.isPlaying.value ? ["blanks"] : ["blanks", "values"];
  return game.verdict.result.value?.details.filter(({ rule }) => !ignored.includes(rule)) ?? [];
}

function PlayBoard(): JSX.Element {
  const picture = game.picture.value;
  if (picture === undefined) return <div class="board-to-come" />;
  const { steps = [], wrong } = game.reply.value ?? {};
  const lit = new Set(steps.flatMap(({ group }) => group).map(nameOf));
  const target = steps.at(-1)?.cell;
  const broken = new Set(
    faults()
      .flatMap(({ cells }) => cells)
      .map(nameOf),
  );
  void play.value;
  const viewOf = (name: string): CellView => {
    const { givens, entries, marks } = play.peek();
    const looks = {
      given: name in givens,
      lit: lit.has(name),
      target: target && nameOf(target) === name,
      broken: broken.has(name),
      wrong: wrong && nameOf(wrong) === name,
    };
    return {
      text: givens[name] ?? entries[name] ?? "",
      looks: Object.entries(looks).flatMap(([look, holds]) => (holds ? [look] : [])),
      isLocked: game.isPlaying.peek() && name in givens,
      marks: marks[name],
    };
  };
  const family = familyOf(game.rules.value);
  return (
    <Board
      picture={picture}
      viewOf={viewOf}
      onInput={game.type}
      selected={game.selected.value}
      onSelect={(name) => (game.selected.value = name)}
      totals={game.verdict.result.value?.totals}
      hasRoomForTotals={family?.has_sums && !family.is_figure}
      hasKeypad={keys().length > 0}
      onPaste={(text) => void game.readPasted(text)}
    />
  );
}

function keys(): string[] {
  const values = game.isPlaying.value ? (game.guide.value?.values ?? []) : [];
  return values.length <= 25 ? values : [];
}

function Controls(): JSX.Element {
  const isPlaying = game.isPlaying.value;
  const explained = game.reply.value?.steps?.at(-1);
  const press = (value: string): void => void (game.selected.peek() && game.enter(game.selected.peek(), value));
  // The cell keeps the focus, so that typing and the arrow keys go on working.
  const keepFocus = (event: Event): void => event.preventDefault();
  return (
    <>
      <div class="keypad" role="group" aria-label={t("Keypad", "数字键")} onMouseDown={keepFocus}>
        {keys().map((value) => (
          <button key={value} onClick={() => press(value)}>
            {value}
          </button>
        ))}
      </div>
      <div class="buttons" onMouseDown={keepFocus}>
        {isPlaying ? (
          <>
            <button onClick={() => press("")}>{t("Erase", "擦除")}</button>
            <button aria-pressed={game.hasPencil.value} onClick={() => (game.hasPencil.value = !game.hasPencil.value)}>
              {t("Pencil", "铅笔")}
            </button>
          </>
        ) : (
          <button class="main" onClick={() => void game.startOwn()}>
            {t("Start playing", "开始解题")}
          </button>
        )}
        <button class={explained && "main"} onClick={() => (explained ? game.fillIn(explained) : void game.hint())}>
          {explained ? t("Fill it in", "填入") : t("Hint", "提示")}
        </button>
        <button onClick={() => void game.check()}>{t("Check", "检查")}</button>
        <button onClick={() => void game.solve()}>{t("Solve", "求解")}</button>
        <button onClick={game.clear}>{t("Clear", "清空")}</button>
      </div>
    </>
  );
}

function Steps({ steps }: { steps: game.Step[] }): JSX.Element {
  return (
    <ol class="steps">
      {steps.map(({ text, then }, index) => (
        <li key={index}>
          {then ? (
            <details>
              <summary>{text}</summary>
              <Steps steps={then} />
            </details>
          ) : (
            text
          )}
        </li>
      ))}
    </ol>
  );
}

function Said(): JSX.Element {
  const { text, steps } = game.reply.value ?? {};
  const isSolved = game.verdict.result.value?.valid;
  return (
    <div class="said" role="status">
      {steps && <Steps steps={steps} />}
      {text && <p>{text}</p>}
      {isSolved && <p class="right">{t("✓ Every rule holds.", "✓ 全部规则都成立。")}</p>}
      {!text &&
        !steps &&
        faults()
          .slice(0, 2)
          .map(({ message }) => (
            <p key={message} class="wrong">
              {message}
            </p>
          ))}
    </div>
  );
}

function Setup(): JSX.Element {
  const { setup, difficulty, pasted } = play.value;
  const onChange = (rules: Rules, field?: string): void => change("play", { setup: rules }, field);
  const isTyping = !game.isPlaying.value;
  const family = familyOf(setup);
  return (
    <section class="fields setup" aria-label={t("Another puzzle", "换一道题")}>
      <FamilyFields rules={setup} onChange={onChange} />
      <Field
        name="difficulty"
        half
        value={difficulty}
        choices={grades()}
        onChange={(grade) => change("play", { difficulty: grade })}
      />
      <button class="main half" onClick={() => void game.startNew()}>
        {t("New puzzle", "新题")}
      </button>
      <button class="half" onClick={game.typeOwn}>
        {t("Type my own", "自己输入")}
      </button>
      <button class="half" disabled={isTyping} onClick={game.editGivens}>
        {t("Edit this one", "修改本题")}
      </button>
      <More
        title={t("Values and rules", "取值与规则")}
        fields={FURTHER_FIELDS}
        open={isTyping && (family?.has_regions || family?.has_clues)}
      >
        <FurtherFields rules={setup} onChange={onChange} withClues={isTyping} />
      </More>
      <More title={t("Paste a grid", "粘贴盘面")} fields={["grid"]}>
        <Field
          name="grid"
          label={t("From a spreadsheet, a program or a book", "来自表格、程序或书本")}
          lines={4}
          value={pasted}
          onChange={(text) => change("play", { pasted: text }, "pasted")}
        />
        <button onClick={() => void game.readPasted(pasted)}>{t("Read it", "读入")}</button>
      </More>
    </section>
  );
}

export function PlayTab(): JSX.Element {
  const shownFields = [
    ...RULE_FIELDS.filter((field) => !game.isPlaying.value || !["regions", "clues"].includes(field)),
    "difficulty",
    "grid",
  ];
  return (
    <ErrorContext.Provider value={game.error.value}>
      <div class="play">
        <PlayBoard />
        <div class="controls">
          <Controls />
          {game.isBusy.value && <Busy onStop={game.stop} />}
          <OtherFault error={game.error.value} fields={shownFields} />
          <Said />
          <p class="instructions">
            {game.isPlaying.value
              ? game.guide.value?.instructions
              : t("Type the givens into the board, or paste them there.", "请在盘面中输入或粘贴已知数。")}
          </p>
          <Setup />
        </div>
      </div>
    </ErrorContext.Provider>
  );
}
