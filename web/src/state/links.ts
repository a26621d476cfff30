// A link holds one tab, whole: its puzzles or its plan are in it, so it means the same to any later build.
import { batch, effect, signal } from "@preact/signals";
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { language } from "../language";
import { fromFirstLinks } from "./first-links";
import { checked, isTab, type Tab, type Tabs } from "./schema";
import { change, shownTab, stateOf } from "./store";

const MOST_BYTES = 20_000_000;

export const linkWasDamaged = signal(false);

export function linkTo(tab: Tab): string {
  const bytes = strFromU8(deflateSync(strToU8(JSON.stringify(stateOf(tab)))), true);
  const data = btoa(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#${new URLSearchParams({ link: "2", tab, data })}`, location.href).href;
}

function unpacked(data: string): unknown {
  try {
    const bytes = strToU8(atob(data.replaceAll("-", "+").replaceAll("_", "/")), true);
    return JSON.parse(strFromU8(inflateSync(bytes, { out: new Uint8Array(MOST_BYTES) })));
  } catch {
    return undefined;
  }
}

/** Opening a link is a change like any other, so it can be undone. False if it did not fit. */
function take(tab: Tab, data: unknown): boolean {
  const whole = data === undefined ? undefined : checked(tab, data);
  // A puzzle that is being typed has no `posed`, and must not get the last one's.
  if (whole) change(tab, { ...(tab === "play" && { posed: undefined }), ...whole } as Tabs[Tab]);
  return whole !== undefined;
}

function follow(): void {
  const hash = location.hash.slice(1);
  const address = new URLSearchParams(hash);
  const tab = address.get("tab");
  batch(() => {
    linkWasDamaged.value = false;
    if (hash === "" || isTab(hash)) {
      shownTab.value = hash || "play";
    } else if (address.has("link")) {
      linkWasDamaged.value =
        address.get("link") !== "2" || !isTab(tab) || !take(tab, unpacked(address.get("data") ?? ""));
      if (isTab(tab)) shownTab.value = tab;
    } else {
      const first = fromFirstLinks(address);
      linkWasDamaged.value = !first.tabs.map(([name, data]) => take(name, data)).every(Boolean) || !first.isWhole;
      shownTab.value = first.shown;
      language.value = first.language ?? language.peek();
    }
    // From here on the work is in storage, and a reload must not put the link's in its place.
    history.replaceState(null, "", `#${shownTab.peek()}`);
  });
}

export function followLinks(): void {
  follow();
  addEventListener("hashchange", follow);
  effect(() => {
    if (location.hash !== `#${shownTab.value}`) history.pushState(null, "", `#${shownTab.value}`);
  });
}
