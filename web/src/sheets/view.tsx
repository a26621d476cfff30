import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import * as v from "valibot";
import { t } from "../language";
import { grades } from "../messages";
import { Busy, ErrorContext, Field, More, OtherFault, Tick } from "../parts/fields";
import { FamilyFields, FurtherFields } from "../parts/rule-fields";
import { freshSeed } from "../rules";
import { type Rules, Section, type Tabs } from "../state/schema";
import { change, sheets } from "../state/store";
import * as making from "./making";
import { topics } from "./topics";

const FURTHER = ["values", "with", "sum", "clues"];
const wantsPrint = signal(false);

/** The library's own document, in the page itself so that the browser's Print gives it. Its styles stay within it. */
function Paper({ html }: { html: string }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // The library has escaped the user's words, and a parsed document runs no script.
    const parsed = new DOMParser().parseFromString(html, "text/html");
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    root?.replaceChildren(...parsed.querySelectorAll("style, section"));
  }, [html]);
  return <div class="paper" ref={host} />;
}

function SectionFields({ section, index }: { section: Section; index: number }): JSX.Element {
  const { sections } = sheets.value;
  const edit = (patch: Partial<Section>, field?: string): void => making.editSection(index, patch, field);
  const onRules = (rules: Rules, field?: string): void => edit({ rules }, field);
  const all = topics();
  const topic = all.findIndex(([, own]) => JSON.stringify(own.rules) === JSON.stringify(section.rules));
  const first = sections.slice(0, index).reduce((sum, earlier) => sum + (making.limitOf(earlier) ?? 0), 1);
  return (
    <ErrorContext.Provider value={making.unfinished.value === index ? making.error.value : undefined}>
      <fieldset class="fields section">
        <legend>{t(`Section ${index + 1}`, `第 ${index + 1} 节`)}</legend>
        <Field
          name="topic"
          label={t("Topic", "主题")}
          value={`${topic}`}
          choices={[
            ["-1", t("My own", "自定义")],
            ...all.map(([title], number): [string, string] => [`${number}`, title]),
          ]}
          onChange={(number) => edit({ ...all[Number(number)]?.[1], title: section.title, offset: section.offset })}
        />
        <FamilyFields rules={section.rules} onChange={onRules} />
        <Field
          name="difficulty"
          half
          value={section.difficulty}
          choices={[...grades(), ["easy,medium,hard", t("Easy to hard", "由易到难")]]}
          onChange={(difficulty) => edit({ difficulty })}
        />
        <Field name="limit" half numeric value={section.limit} onChange={(limit) => edit({ limit }, "limit")} />
        <More title={t("Values and rules", "取值与规则")} fields={FURTHER}>
          <FurtherFields rules={section.rules} onChange={onRules} />
          <Field
            name="clues"
            label={t("Number of givens", "已知数的个数")}
            half
            numeric
            value={section.givens}
            onChange={(givens) => edit({ givens }, "givens")}
          />
          <Field
            name="heading"
            label={t("Heading", "小标题")}
            half
            value={section.title}
            onChange={(title) => edit({ title }, "title")}
          />
          <Tick
            label={t("Symmetric givens", "已知数中心对称")}
            checked={section.symmetric}
            onChange={(symmetric) => edit({ symmetric })}
          />
        </More>
        <More title={t("Replace one puzzle", "替换一道题")}>
          <div class="buttons">
            {making.shownPuzzles(section).map((puzzle, place) => (
              <button
                key={place}
                aria-label={t(`Replace puzzle ${first + place}`, `替换第 ${first + place} 题`)}
                onClick={() => void making.replace(index, puzzle)}
              >
                {first + place}
              </button>
            ))}
          </div>
        </More>
        {sections.length > 1 && (
          <button onClick={() => change("sheets", { sections: sections.toSpliced(index, 1) })}>
            {t("Remove this section", "删除本节")}
          </button>
        )}
      </fieldset>
    </ErrorContext.Provider>
  );
}

export function SheetsTab(): JSX.Element {
  const { title, seed, sections, show, steps } = sheets.value;
  const { text, key } = making.book.response.value ?? {};
  const error = making.error.value;
  useEffect(() => {
    if (!wantsPrint.value || (!text && !error)) return;
    wantsPrint.value = false;
    if (text) print();
  }, [wantsPrint.value, text, error]);
  const parts: [string, string][] = [
    ["puzzles", t("The puzzles", "题目")],
    ["key", t("The key", "答案")],
    ["both", t("Both", "题目和答案")],
  ];
  return (
    <div class="columns">
      <div class="fields">
        <Field
          name="title"
          label={t("Title", "标题")}
          value={title}
          onChange={(words) => change("sheets", { title: words }, "title")}
        />
        {sections.map((section, index) => (
          <SectionFields key={index} section={section} index={index} />
        ))}
        <button
          class="whole"
          onClick={() =>
            change("sheets", {
              sections: [
                ...sections,
                v.parse(Section, { offset: 1e6 + Math.max(...sections.map(({ offset }) => offset)) }),
              ],
            })
          }
        >
          {t("Add a section, for a booklet", "再加一节，做成题册")}
        </button>
        <ErrorContext.Provider value={error}>
          <Field
            name="show"
            label={t("Show and print", "显示与打印")}
            half
            value={show}
            choices={parts}
            onChange={(part) => change("sheets", { show: part as Tabs["sheets"]["show"] })}
          />
          <Field
            name="seed"
            half
            numeric
            value={seed}
            onChange={(digits) => change("sheets", { seed: digits }, "seed")}
          />
        </ErrorContext.Provider>
        <Tick
          label={t("The key shows the reasoning", "答案附推理过程")}
          checked={steps}
          onChange={(isOn) => change("sheets", { steps: isOn })}
        />
      </div>
      <div class="work">
        <div class="buttons">
          <button class="main" onClick={() => (wantsPrint.value = true)}>
            {t("Print", "打印")}
          </button>
          <button onClick={() => change("sheets", { seed: freshSeed() })}>{t("New puzzles", "换一批")}</button>
        </div>
        {making.isBusy.value && <Busy progress={making.progress.value} />}
        <OtherFault
          error={error}
          fields={
            making.unfinished.value >= 0 ? ["family", "size", "difficulty", "limit", "seed", ...FURTHER] : ["seed"]
          }
        />
        {text && show !== "key" && <Paper html={text} />}
        {key && show !== "puzzles" && <Paper html={key} />}
      </div>
    </div>
  );
}
