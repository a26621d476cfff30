import { effect, signal } from "@preact/signals";
import { type JSX, render } from "preact";
import { compiled } from "./calls/runner";
import { CountTab } from "./count/view";
import { DesignsTab } from "./designs/view";
import { language, t } from "./language";
import { PlayTab } from "./play/view";
import { SheetsTab } from "./sheets/view";
import { followLinks, linkTo, linkWasDamaged } from "./state/links";
import type { Tab } from "./state/schema";
import { future, isUnsaved, past, redo, shownTab, undo } from "./state/store";
import "./style.css";

const VIEWS: Record<Tab, () => JSX.Element> = {
  play: PlayTab,
  count: CountTab,
  sheets: SheetsTab,
  designs: DesignsTab,
};

/** It is shown too, since a browser may refuse the clipboard. */
const copied = signal<{ link: string; isInClipboard: boolean } | undefined>(undefined);

async function copyLink(): Promise<void> {
  const link = linkTo(shownTab.peek());
  const isInClipboard =
    (await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    )) ?? false;
  copied.value = { link, isInClipboard };
}

function Notices(): JSX.Element {
  const { link, isInClipboard } = copied.value ?? {};
  return (
    <div class="notices" role="status">
      {linkWasDamaged.value && (
        <p class="error">
          {t("Part of this link was not understood, so it was left out.", "链接中有一部分无法识别，已略去。")}
        </p>
      )}
      {isUnsaved.value && (
        <p class="error">
          {t(
            "The browser will not store this work, so a reload would lose it.",
            "浏览器无法保存当前内容，刷新后会丢失。",
          )}
        </p>
      )}
      {link && (
        <label>
          {isInClipboard ? t("Copied:", "已复制：") : t("Copy this link:", "请复制此链接：")}
          <input readOnly value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
        </label>
      )}
    </div>
  );
}

function App(): JSX.Element {
  const View = VIEWS[shownTab.value];
  const tabs: [Tab, string][] = [
    ["play", t("Play", "解题")],
    ["count", t("Count", "计数")],
    ["sheets", t("Sheets", "练习题")],
    ["designs", t("Designs", "试验设计")],
  ];
  return (
    <>
      <header>
        <h1>{t("Luoshu", "洛书")}</h1>
        <nav>
          {tabs.map(([tab, title]) => (
            <a key={tab} href={`#${tab}`} aria-current={tab === shownTab.value ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
        <div class="tools">
          <button disabled={past.value.length === 0} onClick={undo}>
            {t("Undo", "撤销")}
          </button>
          <button disabled={future.value.length === 0} onClick={redo}>
            {t("Redo", "重做")}
          </button>
          <button onClick={() => void copyLink()}>{t("Copy link", "复制链接")}</button>
          <button lang={t("zh-Hans", "en")} onClick={() => (language.value = language.value === "en" ? "zh" : "en")}>
            {t("中文", "English")}
          </button>
        </div>
      </header>
      <main>
        <Notices />
        <View />
      </main>
      <footer>
        {t("It all runs in your browser.", "全部在你的浏览器里计算。")}{" "}
        <a href="licenses/README.md">{t("Licences", "许可证")}</a>
      </footer>
    </>
  );
}

followLinks();
effect(() => {
  document.documentElement.lang = t("en", "zh-Hans");
  document.title = t("Luoshu: magic and Latin squares", "洛书：幻方与拉丁方");
});
// A link that is shown must be of what is shown.
effect(() => {
  void [shownTab.value, past.value, future.value];
  copied.value = undefined;
});
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
});
render(<App />, document.body);
void compiled.then(() => navigator.serviceWorker?.register("offline.js")).catch(() => undefined);
