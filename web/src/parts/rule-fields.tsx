// The fields of a puzzle's rules, which three tabs share.
import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import { t } from "../language";
import { labelOf } from "../messages";
import { families, familyOf } from "../rules";
import type { Rules } from "../state/schema";
import { ErrorContext, Fault, Field, Tick } from "./fields";

export const FURTHER_FIELDS = ["values", "with", "sum", "regions", "clues"];
export const RULE_FIELDS = ["family", "size", ...FURTHER_FIELDS];

interface Props {
  rules: Rules;
  /** `field` is the one that is being typed in. */
  onChange: (rules: Rules, field?: string) => void;
}

export function FamilyFields({ rules, onChange, withBareShapes }: Props & { withBareShapes?: boolean }): JSX.Element {
  const bareNames: Record<string, string> = {
    grid: t("A bare grid", "空白方格"),
    cells: t("Named cells", "命名的格子"),
  };
  const choices = families().filter(({ has_rules }) => has_rules || withBareShapes);
  const choose = (family: string): void => {
    const size = choices.find(({ name }) => name === family)?.usual_size ?? "";
    onChange({ family, size, values: "", with: [], sum: "", repeats: false, regions: "", clues: "" });
  };
  return (
    <>
      <Field
        name="family"
        half
        value={rules.family}
        onChange={choose}
        choices={choices.map(({ name, heading }) => [name, bareNames[name] ?? heading])}
      />
      <Field name="size" half value={rules.size} onChange={(size) => onChange({ ...rules, size }, "size")} />
    </>
  );
}

function extraInWords(extra: string): string {
  const chinese: Record<string, string> = {
    pandiagonal: "泛对角线",
    associative: "中心对称",
    "most-perfect": "最完美",
    bimagic: "平方幻方",
    concentric: "同心",
    corners: "四角",
    quadrants: "四个象限",
    centre: "中心四格",
    "first-row": "首行有序",
    reduced: "标准型",
    diagonal: "对角线",
    symmetric: "对称",
    idempotent: "幂等",
    "row-complete": "行完备",
    "self-orthogonal": "自正交",
  };
  return t(extra, chinese[extra] ?? extra);
}

/** With `withClues`, also the regions and clues, which are otherwise invented. */
export function FurtherFields({ rules, onChange, withClues }: Props & { withClues?: boolean }): JSX.Element {
  const family = familyOf(rules);
  const error = useContext(ErrorContext);
  const typed = (name: "values" | "sum" | "regions" | "clues") => ({
    name,
    value: rules[name],
    onChange: (text: string) => onChange({ ...rules, [name]: text }, name),
  });
  const tick = (extra: string, isOn: boolean): void =>
    onChange({ ...rules, with: isOn ? [...rules.with, extra] : rules.with.filter((other) => other !== extra) });
  const extras = [...new Set([...(family?.extras ?? []), ...rules.with])];
  return (
    <>
      <Field {...typed("values")} half={family?.has_sums} hint="-7..8 · 2,3,5 · integers" />
      {family?.has_sums && <Field {...typed("sum")} half />}
      {(family?.has_sums || !family?.has_rules) && (
        <Tick
          label={labelOf("repeats")}
          checked={rules.repeats}
          onChange={(repeats) => onChange({ ...rules, repeats })}
        />
      )}
      {extras.length > 0 && (
        <fieldset>
          <legend>{labelOf("with")}</legend>
          {extras.map((extra) => (
            <Tick
              key={extra}
              label={extraInWords(extra)}
              checked={rules.with.includes(extra)}
              onChange={(isOn) => tick(extra, isOn)}
            />
          ))}
        </fieldset>
      )}
      {error?.field === "with" && <Fault error={error} />}
      {withClues && family?.has_regions && <Field {...typed("regions")} lines={4} hint={"a a b\nc d b\nc d d"} />}
      {withClues && family?.has_clues && (
        <Field {...typed("clues")} lines={4} hint={family.has_regions ? "a = 3+\nb = 5+" : "r1c1 < r1c2"} />
      )}
    </>
  );
}
