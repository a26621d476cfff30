import { computed, effect, signal } from "@preact/signals";
import { language } from "../language";
import { Runner, type Runs } from "./runner";
import type { Progress, Request, Response } from "./types";

/**
 * The engine's answer to a request that follows from the state. It lives outside any component, so it goes on while
 * another tab is shown.
 */
export class Query<Result> {
  private readonly asked = computed(() => JSON.stringify(this.request()) ?? "");
  private readonly finished = signal<{ asked: string; response: Response<Result> } | undefined>(undefined);
  readonly progress = signal<Progress | undefined>(undefined);
  /** Nothing until the present request is answered, so an old verdict is never shown beside a new puzzle. */
  readonly response = computed(() =>
    this.finished.value?.asked === this.asked.value ? this.finished.value.response : undefined,
  );
  readonly result = computed(() => this.response.value?.results[0]);
  readonly error = computed(() => this.response.value?.error);
  readonly busy = computed(() => this.asked.value !== "" && this.response.value === undefined);

  constructor(
    private readonly request: () => Request | undefined,
    runner: Runs = new Runner(),
  ) {
    let last = { asked: "", isQuick: false };
    effect(() => {
      const asked = this.asked.value;
      void language.value;
      // Another language is no reason to start a long count again.
      if (asked === last.asked && !last.isQuick) return;
      const own = { asked, isQuick: false };
      last = own;
      this.progress.value = undefined;
      if (asked === "") return runner.stop();
      const start = performance.now();
      void runner
        .run<Result>(JSON.parse(asked) as Request, (progress) => (this.progress.value = progress))
        .then((response) => {
          own.isQuick = performance.now() - start < 3000;
          if (response) this.finished.value = { asked, response };
        });
    });
  }
}
