// What the four jobs share: a form whose fields are the whole state, and a request whose errors go beside them.
import type { Diagnostic, Request, Response, Settings } from "./call";
import { commandOf } from "./command";
import { find, make } from "./dom";
import { t } from "./language";
import { Runner } from "./runner";

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export abstract class Job {
  readonly form: HTMLFormElement;
  /** Called after any change of the fields. */
  onChange = (): void => {};
  private readonly runner = new Runner();
  private readonly defaults: Map<string, string>;
  /** So that coming back to a long count does not repeat it. */
  private last?: { request: string; result: Response };
  /** The code of the error that is shown. */
  protected errorCode = "";

  constructor(readonly name: string) {
    this.form = find(`#${name}`);
    this.defaults = new Map(this.fields().map((field) => [field.name, this.get(field.name)]));
    this.form.addEventListener("input", ({ target }) => {
      this.edited(target as Field);
      this.onChange();
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const { value } = event.submitter as HTMLButtonElement;
      // The Stop button is about to vanish, and the focus with it.
      if (value === "stop") this.part("main").focus();
      void this.act(value);
      this.onChange();
    });
  }

  /** Brings what is shown in line with the fields. */
  abstract show(): Promise<void>;
  protected abstract edited(field: Field): void;
  protected abstract act(button: string): Promise<void>;

  get busy(): boolean {
    return !this.part("busy").hidden;
  }

  /** The fields that differ from their defaults. */
  save(address: URLSearchParams): void {
    for (const [name, usual] of this.defaults) {
      if (this.get(name) !== usual) address.set(`${this.name}.${name}`, this.get(name));
    }
  }

  /** False if a field could not take what the address says. It then keeps its default. */
  load(address: URLSearchParams): boolean {
    this.stop();
    let whole = true;
    for (const [name, usual] of this.defaults) {
      const wanted = address.get(`${this.name}.${name}`) ?? usual;
      address.delete(`${this.name}.${name}`);
      this.set(name, wanted);
      if (this.get(name) === wanted) continue;
      this.set(name, usual);
      whole = false;
    }
    return whole;
  }

  protected isDefault(name: string): boolean {
    return this.get(name) === this.defaults.get(name);
  }

  protected get(name: string): string {
    const field = this.field(name);
    return field.type === "checkbox" ? ((field as HTMLInputElement).checked ? "on" : "") : field.value;
  }

  protected set(name: string, value: string): void {
    const field = this.field(name);
    if (field.type === "checkbox") (field as HTMLInputElement).checked = value === "on";
    else field.value = value;
    this.onChange();
  }

  /** Draws a seed if there is none. False while someone has emptied the field to type another. */
  protected seeded(): boolean {
    if (this.get("seed") === "" && document.activeElement !== this.field("seed")) this.set("seed", freshSeed());
    return this.get("seed") !== "";
  }

  /** The options of those names whose fields are filled in. */
  protected options(...names: string[]): Settings {
    const filled = names.filter((name) => this.get(name).trim() !== "");
    const valueOf = (name: string): string | boolean => this.field(name).type === "checkbox" || this.get(name).trim();
    return Object.fromEntries(filled.map((name) => [name.replaceAll("-", "_"), valueOf(name)]));
  }

  protected puzzle(): Settings {
    return { family: this.get("family"), size: this.get("size").trim() };
  }

  protected part<Kind extends HTMLElement = HTMLElement>(name: string): Kind {
    return find<Kind>(`.${name}`, this.form);
  }

  protected say(text: string): void {
    this.part("said").textContent = text;
  }

  /** Nothing if it was stopped, or failed and has said why. The answer "no" is no failure. */
  protected async run(request: Request): Promise<Response | undefined> {
    this.stop();
    this.clearErrors();
    this.showCommand(request);
    if (this.last?.request === JSON.stringify(request)) return this.last.result;
    const running = this.runner.run(request, (share) => {
      if (Number.isFinite(share)) this.part<HTMLProgressElement>("progress").value = share;
    });
    this.part("progress").removeAttribute("value");
    this.part("busy").hidden = false;
    const result = await running;
    if (result === undefined) return undefined;
    this.part("busy").hidden = true;
    if (result.status < 2 || result.error === undefined) {
      this.last = { request: JSON.stringify(request), result };
      return result;
    }
    this.report(result.error);
    return undefined;
  }

  protected showCommand(request: Request): void {
    this.part("command").textContent = commandOf(request);
  }

  protected stop(): void {
    this.runner.stop();
    this.part("busy").hidden = true;
  }

  /** `gridField` is the one that the request's grid came from. */
  protected report({ code, text, field, place }: Diagnostic, gridField = this.textArea()): void {
    const [, line] = place.split(":");
    const about = code === "given-not-a-value" ? "values" : place === "" ? field.replaceAll("_", "-") : gridField;
    this.complain(
      line === undefined || gridField !== this.textArea() ? text : t(`line ${line}: ${text}`, `第 ${line} 行：${text}`),
      about,
    );
    this.errorCode = code;
  }

  /** Beside the field that the message is about. */
  protected complain(message: string, about?: string): void {
    this.clearErrors();
    const error = make("p", { class: "error", role: "alert", id: `${this.name}-error`, lang: "en" }, message);
    const field = this.fields().find((each) => each.name === about && each.type !== "hidden");
    field?.closest("details")?.setAttribute("open", "");
    field?.setAttribute("aria-invalid", "true");
    field?.setAttribute("aria-describedby", error.id);
    (field?.closest("label") ?? this.part("said")).after(error);
  }

  protected clearErrors(): void {
    this.errorCode = "";
    this.form.querySelector(".error")?.remove();
    for (const field of this.fields()) {
      field.removeAttribute("aria-invalid");
      field.removeAttribute("aria-describedby");
    }
  }

  private textArea(): string | undefined {
    return this.fields().find((each) => each.type === "textarea")?.name;
  }

  private fields(): Field[] {
    return [...this.form.querySelectorAll<Field>("input[name], select[name], textarea[name]")];
  }

  private field(name: string): Field {
    return find<Field>(`[name="${name}"]`, this.form);
  }
}

export function freshSeed(): string {
  return String(Math.floor(Math.random() * 1e6));
}
