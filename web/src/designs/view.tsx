import type { JSX } from "preact";
import { t } from "../language";
import { Busy, ErrorContext, Field, OtherFault, Tick } from "../parts/fields";
import { freshSeed } from "../rules";
import { change, designs } from "../state/store";
import * as planning from "./planning";

function Plan({ squares, caption }: { squares: string[][][]; caption: string }): JSX.Element {
  const { method, subjects } = designs.value;
  // Orthogonal squares lie on top of each other, while those of a Williams design follow each other.
  const rows =
    method === "orthogonal"
      ? (squares[0] ?? []).map((row, r) => row.map((_, c) => squares.map((square) => square[r]?.[c]).join(" · ")))
      : squares.flat();
  const [down, across] = {
    williams: [subjects.trim() === "" ? t("Sequence", "序列") : t("Subject", "受试者"), t("Period", "时期")],
    youden: [t("Block", "区组"), t("Position", "位置")],
  }[method] ?? [t("Row", "行"), t("Column", "列")];
  return (
    <div class="plan" tabIndex={0} role="group" aria-label={caption}>
      <table>
        <caption>{caption}</caption>
        <thead>
          <tr>
            <td />
            {rows[0]?.map((_, c) => (
              <th key={c} scope="col">
                {across} {c + 1}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, r) => (
            <tr key={r}>
              <th scope="row">
                {down} {r + 1}
              </th>
              {row.map((name, c) => (
                <td key={c}>{name}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Form(): JSX.Element {
  const state = designs.value;
  type Typed = "treatments" | "second" | "squares" | "length" | "subjects" | "replicates" | "seed";
  const typed = (key: Typed) => ({
    value: state[key],
    onChange: (text: string) => change("designs", { [key]: text }, key),
  });
  const methods: [string, string][] = [
    ["", t("Latin square", "拉丁方")],
    ["williams", t("Williams crossover", "Williams 交叉设计")],
    ["orthogonal", t("Graeco-Latin and further factors", "正交拉丁方（多因素）")],
    ["youden", t("Youden square", "尧敦方")],
  ];
  return (
    <div class="fields">
      <Field
        name="method"
        value={state.method}
        choices={methods}
        onChange={(method) => change("designs", { method })}
      />
      <Field
        name="values"
        label={t("Treatments, one on a line", "处理，每行一个")}
        lines={5}
        {...typed("treatments")}
      />
      {state.method === "orthogonal" && <Field name="second_values" lines={5} {...typed("second")} />}
      {state.method === "orthogonal" && <Field name="squares" half numeric {...typed("squares")} />}
      {state.method === "youden" && (
        <Field name="size" label={t("Plots in a block", "每个区组的小区数")} half numeric {...typed("length")} />
      )}
      {planning.takes("subjects") && <Field name="subjects" half numeric {...typed("subjects")} />}
      {planning.takes("replicates") && (
        <Field name="limit" label={t("Replicates", "重复次数")} half numeric {...typed("replicates")} />
      )}
      <Field name="seed" half numeric {...typed("seed")} />
      {planning.takes("replicates") && (
        <Tick
          label={t("Number the plots back and forth", "小区按蛇形编号")}
          checked={state.serpentine}
          onChange={(serpentine) => change("designs", { serpentine })}
        />
      )}
    </div>
  );
}

export function DesignsTab(): JSX.Element {
  const { plans, madeWithSeed: seed, isUnbalanced } = designs.value;
  const isReady = planning.isCurrent.value;
  const name = planning.guarded.value;
  const captionOf = (number: number): string =>
    plans.length > 1
      ? t(`Replicate ${number}, seed ${seed}`, `第 ${number} 次重复，种子 ${seed}`)
      : t(`Seed ${seed}`, `种子 ${seed}`);
  return (
    <ErrorContext.Provider value={planning.error.value}>
      <div class="columns">
        <Form />
        <div class="work">
          <div class="buttons">
            <button class="main" disabled={!isReady} onClick={() => void planning.downloadFieldBook()}>
              {t("Download the field book", "下载田间记录表")}
            </button>
            <button disabled={!isReady} onClick={() => print()}>
              {t("Print", "打印")}
            </button>
            <button onClick={() => change("designs", { seed: freshSeed() })}>{t("Randomise again", "重新随机")}</button>
          </div>
          {planning.isBusy.value && <Busy />}
          <OtherFault
            error={planning.error.value}
            fields={["method", "values", "second_values", "squares", "size", "subjects", "limit", "seed"]}
          />
          <div class="said" role="status">
            {isReady && isUnbalanced && (
              <p>
                {t(
                  "With this number of subjects the sequences are not used equally often, so the design is unbalanced.",
                  "按这个人数，各序列的使用次数不相等，所以设计不平衡。",
                )}
              </p>
            )}
            {name !== undefined && (
              <p>
                {t(
                  `In the file, ${name} is written '${name}. The apostrophe keeps a spreadsheet from running it as a formula.`,
                  `文件中 ${name} 写作 '${name}。开头的单引号可以防止表格软件把它当作公式。`,
                )}
              </p>
            )}
          </div>
          {isReady &&
            plans.map((squares, index) => <Plan key={index} squares={squares} caption={captionOf(index + 1)} />)}
        </div>
      </div>
    </ErrorContext.Provider>
  );
}
