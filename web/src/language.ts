import { signal } from "@preact/signals";

export type Language = "en" | "zh";

export const language = signal<Language>(navigator.language.startsWith("zh") ? "zh" : "en");

/** Each text stands beside its Chinese. Whatever calls this is drawn again when the language changes. */
export function t(english: string, chinese: string): string {
  return language.value === "en" ? english : chinese;
}
