// The address holds the whole state: the job, the language, and every field that is not at its default.
import { Count } from "./count";
import { Designs } from "./designs";
import { find } from "./dom";
import type { Job } from "./job";
import { setLanguage, t } from "./language";
import { engine } from "./runner";
import { Sheets } from "./sheets";
import { Solve } from "./solve";
import "./style.css";

const first = new Solve();
const jobs: Job[] = [first, new Count(), new Sheets(), new Designs()];
const browserIsChinese = navigator.language.startsWith("zh");
let current: Job = first;
let chinese = browserIsChinese;
let savePending = false;

// Browsers limit how often the address may change, so one event's changes are saved together.
function save(): void {
  if (savePending) return;
  savePending = true;
  queueMicrotask(() => {
    savePending = false;
    const address = new URLSearchParams({ job: current.name, lang: chinese ? "zh" : "en" });
    for (const job of jobs) job.save(address);
    // A pasted list can be long, and private, so only its own job's link carries it.
    if (current.name !== "count") address.delete("count.list");
    history.replaceState(null, "", `#${address.toString().replaceAll("%2C", ",").replaceAll("%3B", ";")}`);
  });
}

function show(): void {
  setLanguage(chinese);
  document.title = t("Luoshu: magic and Latin squares", "洛书：幻方与拉丁方");
  for (const job of jobs) {
    job.form.hidden = job !== current;
    find(`nav [value="${job.name}"]`).setAttribute("aria-current", job === current ? "page" : "false");
  }
  if (!current.busy) void current.show();
}

function load(): void {
  const address = new URLSearchParams(location.hash.slice(1));
  const named = jobs.find(({ name }) => name === (address.get("job") ?? first.name));
  const language = address.get("lang") ?? (browserIsChinese ? "zh" : "en");
  const whole = jobs.map((job) => job.load(address)).every(Boolean);
  const strange = [...address.keys()].some((key) => key !== "job" && key !== "lang");
  current = named ?? first;
  chinese = language === "zh";
  show();
  find("#notice").textContent =
    whole && named && !strange && ["en", "zh"].includes(language)
      ? ""
      : t("Part of this link was not understood, so it was left out.", "链接中有一部分无法识别，已略去。");
}

for (const job of jobs) {
  job.onChange = save;
  find(`nav [value="${job.name}"]`).addEventListener("click", () => {
    if (job === current) return;
    history.pushState(null, "", location.hash);
    current = job;
    show();
    save();
  });
}
find("#language").addEventListener("click", () => {
  chinese = !chinese;
  show();
  save();
});
addEventListener("popstate", load);
load();

engine.then(
  () => navigator.serviceWorker?.register("offline.js").catch(() => undefined),
  () =>
    (find("#notice").textContent = t(
      "The engine could not be loaded. It needs a browser from 2023 or later.",
      "引擎加载失败，需要 2023 年以后的浏览器。",
    )),
);
