// Form fields. Each shows the error that is about it.
import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext, useId } from "preact/hooks";
import type { Diagnostic, Progress } from "../calls/types";
import { t } from "../language";
import { labelOf, wordsOf } from "../messages";

/** The error of the fields within. */
export const ErrorContext = createContext<Diagnostic | undefined>(undefined);

export function Fault({ error, id }: { error?: Diagnostic; id?: string }): JSX.Element | null {
  return error ? (
    <p class="error" role="alert" id={id}>
      {wordsOf(error)}
    </p>
  ) : null;
}

/** The same, unless one of those fields shows it. */
export function OtherFault({ error, fields }: { error?: Diagnostic; fields: string[] }): JSX.Element {
  return <Fault error={fields.includes(error?.field ?? "") ? undefined : error} />;
}

interface FieldProps {
  /** Its key in a request. */
  name: string;
  label?: string;
  value: string;
  onChange: (value: string) => void;
  hint?: string;
  half?: boolean;
  lines?: number;
  numeric?: boolean;
  choices?: [value: string, label: string][];
}

export function Field({ name, label, value, onChange, hint, half, lines, numeric, choices }: FieldProps): JSX.Element {
  const id = useId();
  const error = useContext(ErrorContext);
  const isAtFault = error?.field === name;
  const common = {
    id,
    name,
    value,
    "aria-invalid": isAtFault || undefined,
    "aria-describedby": isAtFault ? `${id}-error` : undefined,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onChange(currentTarget.value),
  };
  const typed = {
    ...common,
    placeholder: hint,
    autocomplete: "off",
    autocapitalize: "off" as const,
    spellcheck: false,
  };
  return (
    <>
      <div class={half ? "field half" : "field"}>
        <label for={id}>{label ?? labelOf(name)}</label>
        {choices ? (
          <select {...common}>
            {choices.map(([key, words]) => (
              <option key={key} value={key}>
                {words}
              </option>
            ))}
          </select>
        ) : lines ? (
          <textarea {...typed} rows={lines} />
        ) : (
          <input {...typed} inputMode={numeric ? "numeric" : undefined} />
        )}
      </div>
      {isAtFault && <Fault error={error} id={`${id}-error`} />}
    </>
  );
}

export function Tick({
  label,
  checked,
  onChange,
}: {
  label?: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}): JSX.Element {
  return (
    <label class="tick">
      <input type="checkbox" checked={checked} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
      {label}
    </label>
  );
}

/** It opens by itself to show an error in one of those fields. */
export function More({
  title,
  fields = [],
  open,
  children,
}: {
  title: string;
  fields?: string[];
  open?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const mustOpen = fields.includes(useContext(ErrorContext)?.field ?? "") || open;
  return (
    <details ref={(details) => void (mustOpen && details?.setAttribute("open", ""))}>
      <summary>{title}</summary>
      <div class="fields">{children}</div>
    </details>
  );
}

function timeLeft(seconds: number): string {
  const [whole, minutes, hours] = [Math.ceil(seconds), Math.round(seconds / 60), Math.round(seconds / 3600)];
  if (seconds < 100) return t(`about ${whole} s left`, `约剩 ${whole} 秒`);
  return minutes < 100
    ? t(`about ${minutes} min left`, `约剩 ${minutes} 分钟`)
    : t(`about ${hours} h left`, `约剩 ${hours} 小时`);
}

export function Busy({ progress, onStop }: { progress?: Progress; onStop?: () => void }): JSX.Element {
  return (
    <div class="busy">
      <progress
        key={progress ? "known" : "unknown"}
        aria-label={t("Working", "计算中")}
        {...(progress && { value: progress.share })}
      />
      {progress && progress.secondsLeft >= 0 && <span class="time-left">{timeLeft(progress.secondsLeft)}</span>}
      {onStop && <button onClick={onStop}>{t("Stop", "停止")}</button>}
    </div>
  );
}

export function download(name: string, text: string): void {
  // Without a byte-order mark, Excel misreads a CSV file that goes beyond ASCII.
  const mark = name.endsWith(".csv") && /\P{ASCII}/u.test(text) ? "\uFEFF" : "";
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([mark + text])),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
