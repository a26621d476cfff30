// Each text stands beside its Chinese: in the page as `data-zh`, and in the code as the second argument of `t`.

export function t(english: string, chinese: string): string {
  return document.documentElement.lang === "en" ? english : chinese;
}

export function setLanguage(chinese: boolean): void {
  document.documentElement.lang = chinese ? "zh-Hans" : "en";
  for (const element of document.querySelectorAll<HTMLElement>("[data-zh]")) {
    element.dataset.en ??= element.textContent ?? "";
    element.textContent = t(element.dataset.en, element.dataset.zh ?? "");
  }
}
