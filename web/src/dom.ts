// Text only ever reaches the page as text nodes and attribute values.

export function find<Kind extends HTMLElement = HTMLElement>(selector: string, within: ParentNode = document): Kind {
  const found = within.querySelector<Kind>(selector);
  if (found === null) throw new Error(`the page has no ${selector}`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export type Rows = (string | number | null)[][];

export function tableOf(rows: Rows, caption: string): HTMLTableElement {
  const lines = rows.map((row) => make("tr", {}, ...row.map((cell) => make("td", {}, String(cell ?? "")))));
  const ragged = rows.some((row) => row.length !== rows[0]?.length);
  return make("table", { class: ragged ? "grid ragged" : "grid" }, make("caption", {}, caption), ...lines);
}
