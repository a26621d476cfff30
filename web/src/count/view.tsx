import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { commandOf } from "../calls/command";
import type { Rows } from "../calls/types";
import { t } from "../language";
import { equivalences, TOO_LONG } from "../messages";
import { Board } from "../parts/board";
import { Busy, ErrorContext, Field, More, OtherFault } from "../parts/fields";
import { FamilyFields, FurtherFields, RULE_FIELDS } from "../parts/rule-fields";
import { familyOf, plain } from "../rules";
import type { Rules, Tabs } from "../state/schema";
import { amend, change, count } from "../state/store";
import { contests } from "./contests";
import * as queries from "./queries";

const MOST_CELLS_SHOWN = 625;
const selected = signal("");

/** Any change takes the old answer away. */
function edit(patch: Partial<Tabs["count"]>, field?: string): void {
  change("count", { ...patch, asked: "", page: 1 }, field);
}

function ask(asked: Tabs["count"]["asked"], page = 1): void {
  queries.downloadNote.value = "";
  amend("count", { asked, page });
}

function grouped(digits: string): string {
  return digits === "infinite" ? t("infinitely many", "无穷多") : BigInt(digits).toLocaleString("en");
}

function Solution({ rows, caption }: { rows: Rows; caption: string }): JSX.Element {
  return (
    <figure class="solution">
      <figcaption>{caption}</figcaption>
      {rows.map((row, r) => (
        <div key={r}>
          {row.map((value, c) => (
            <span key={c} class={value === "#" ? "hole" : ""}>
              {value}
            </span>
          ))}
        </div>
      ))}
    </figure>
  );
}

function Counted({ count: digits, by }: queries.Total): JSX.Element {
  const most = (by ?? []).reduce((largest, part) => (BigInt(part.count) > largest ? BigInt(part.count) : largest), 1n);
  return (
    <>
      <p class="answer">{t(`Solutions: ${grouped(digits)}`, `解的个数：${grouped(digits)}`)}</p>
      {by && (
        <table class="chart">
          <tbody>
            {by.map((part) => (
              <tr key={part.value}>
                <th scope="row">{part.value}</th>
                <td>{grouped(part.count)}</td>
                <td>
                  <div class="bar" style={{ width: `${Number((1000n * BigInt(part.count)) / most) / 10}%` }} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}

function Browsed({ all }: { all: Rows[] }): JSX.Element {
  const { page } = count.value;
  const first = (page - 1) * queries.ON_A_PAGE;
  const digits = queries.total.result.value?.count;
  const size = BigInt(queries.ON_A_PAGE);
  const pages = digits && digits !== "infinite" && grouped(String((BigInt(digits) + size - 1n) / size));
  if (all.length === 0) return <p class="answer">{t("There is no solution.", "无解。")}</p>;
  return (
    <>
      <div class="buttons">
        <button disabled={page === 1} onClick={() => ask("browse", page - 1)}>
          {t("Previous", "上一页")}
        </button>
        <button disabled={all.length <= first + queries.ON_A_PAGE} onClick={() => ask("browse", page + 1)}>
          {t("Next", "下一页")}
        </button>
        <span class="answer">
          {pages ? t(`Page ${page} of ${pages}`, `第 ${page} 页，共 ${pages} 页`) : t(`Page ${page}`, `第 ${page} 页`)}
        </span>
      </div>
      <div class="solutions">
        {all.slice(first, first + queries.ON_A_PAGE).map((rows, index) => (
          <Solution key={index} rows={rows} caption={`${first + index + 1}`} />
        ))}
      </div>
    </>
  );
}

function Compared(): JSX.Element | null {
  const verdict = queries.comparison.result.value;
  if (verdict === undefined) return null;
  const { grids, wrong, repeated, one_missing } = verdict;
  const missing = grouped(verdict.missing);
  if (verdict.valid)
    return <p class="answer right">{t(`✓ Your list is complete: ${grids} grids.`, `✓ 列表完整，共 ${grids} 个。`)}</p>;
  return (
    <>
      <p class="answer">
        {t(
          `Of ${grids} grids: ${wrong} wrong, ${repeated} repeated. Missing: ${missing}.`,
          `${grids} 个之中：${wrong} 个错误，${repeated} 个重复。缺少：${missing}。`,
        )}
      </p>
      {[...verdict.first_wrong, ...verdict.first_repeated].map(({ grid, why }) => (
        <p key={grid}>{t(`Grid ${grid}: ${why}`, `第 ${grid} 个：${why}`)}</p>
      ))}
      {one_missing && <Solution rows={one_missing} caption={t("One that is missing", "缺少的一个")} />}
    </>
  );
}

function Answer(): JSX.Element {
  const total = count.value.asked === "count" ? queries.total.result.value : undefined;
  const listed = queries.page.response.value;
  const { estimate, low, high } = queries.estimate.result.value ?? {};
  return (
    <div class="said" role="status">
      {total && <Counted {...total} />}
      {listed?.status === 0 && <Browsed all={listed.results} />}
      {estimate && (
        <p class="answer">
          {t(`About ${estimate} (95% interval: ${low} to ${high})`, `约 ${estimate}（95% 区间：${low} 至 ${high}）`)}
        </p>
      )}
      <Compared />
      {queries.downloadNote.value && <p>{queries.downloadNote.value}</p>}
    </div>
  );
}

function Form(): JSX.Element {
  const { rules, conditions, omit, upTo, by, list } = count.value;
  const onChange = (own: Rules, field?: string): void =>
    edit({ rules: own, ...(own.family !== rules.family && { givens: {}, omit: "", conditions: "", by: "" }) }, field);

  return (
    <div class="fields">
      <FamilyFields rules={rules} onChange={onChange} withBareShapes />
      <FurtherFields rules={rules} onChange={onChange} withClues />
      {rules.family === "grid" && (
        <Field name="omit" hint="1,1 3,4" value={omit} onChange={(text) => edit({ omit: text }, "omit")} />
      )}
      <Field
        name="rule"
        lines={2}
        hint={"r1c1 + r2c2 = 10\nfor x y in adjacent: x + y != 5"}
        value={conditions}
        onChange={(text) => edit({ conditions: text }, "rule")}
      />
      <Field name="up_to" half choices={equivalences()} value={upTo} onChange={(word) => edit({ upTo: word })} />
      <Field name="by" half hint="1,1 · sum" value={by} onChange={(text) => edit({ by: text }, "by")} />
      <More title={t("Check your own program's list", "检查你自己程序的列表")} fields={["grid"]} open={list !== ""}>
        <Field
          name="grid"
          label={t("Its output", "程序的输出")}
          lines={6}
          value={list}
          onChange={(text) => edit({ list: text }, "list")}
        />
        <button onClick={() => ask("compare")}>{t("Check the list", "检查列表")}</button>
      </More>
    </div>
  );
}

export function CountTab(): JSX.Element {
  const { givens, rules, by } = count.value;
  const picture = queries.drawing.result.value;
  const error = queries.error.value;
  const present = queries.present.value;
  const family = familyOf(rules);
  const command = family?.has_regions || family?.has_clues ? undefined : queries.request("count", { by: plain(by) });
  const viewOf = (name: string) => ({
    text: count.peek().givens[name] ?? "",
    looks: count.peek().givens[name] ? ["given"] : [],
  });
  return (
    <ErrorContext.Provider value={error}>
      <div class="buttons contests" role="group" aria-labelledby="contests">
        <span id="contests">{t("Contest problems:", "竞赛题：")}</span>
        {contests().map(([title, problem]) => (
          <button key={title} onClick={() => change("count", problem)}>
            {title}
          </button>
        ))}
      </div>
      <div class="columns">
        <Form />
        <div class="work count">
          {picture && picture.cells.length <= MOST_CELLS_SHOWN && (
            <>
              <p class="instructions">{t("Click a cell to give it a value.", "点击格子，可以给它指定一个数。")}</p>
              <Board
                picture={picture}
                viewOf={viewOf}
                selected={selected.value}
                onSelect={(name) => (selected.value = name)}
                onInput={(name, text) => edit({ givens: { ...givens, [name]: text } }, name)}
              />
            </>
          )}
          <div class="buttons">
            <button class="main" onClick={() => ask("count")}>
              {t("Count", "计数")}
            </button>
            <button onClick={() => ask("browse")}>{t("Browse", "浏览")}</button>
            <button onClick={() => ask("estimate")}>{t("Estimate", "估计")}</button>
            <button onClick={() => void queries.downloadList()}>{t("Download the list", "下载列表")}</button>
          </div>
          {present?.busy.value && <Busy progress={present.progress.value} onStop={() => ask("")} />}
          <OtherFault error={error} fields={[...RULE_FIELDS, "omit", "rule", "up_to", "by", "grid"]} />
          {TOO_LONG.includes(error?.code ?? "") && (
            <button onClick={() => ask("estimate")}>{t("Estimate it instead", "改为估计")}</button>
          )}
          <Answer />
          {command && (
            <More title={t("The same as a command", "同样效果的命令")}>
              <code>{commandOf(command)}</code>
            </More>
          )}
        </div>
      </div>
    </ErrorContext.Provider>
  );
}
