import { Runner, type Runs } from "./runner";
import { failure, type Progress, type Request, type Response } from "./types";

/** The sum of fractions such as "5/8". Nothing unless it is whole. */
function wholeSum(fractions: string[]): string | undefined {
  let [above, below] = [0n, 1n];
  for (const fraction of fractions) {
    const [numerator = 0n, denominator = 1n] = fraction.split("/").map(BigInt);
    [above, below] = [above * denominator + numerator * below, below * denominator];
  }
  return above % below === 0n ? String(above / below) : undefined;
}

/** Shares a plain count among a worker for each core. Shared memory would need headers that a static host does not set. */
export class Team implements Runs {
  private readonly first = new Runner();
  private readonly all = [
    this.first,
    ...Array.from({ length: (navigator.hardwareConcurrency || 1) - 1 }, () => new Runner()),
  ];

  async run<Result>(
    request: Request,
    onProgress?: (progress: Progress) => void,
  ): Promise<Response<Result> | undefined> {
    this.stop();
    if (request.verb !== "count" || request.by !== undefined) return this.first.run(request, onProgress);
    const progress: Progress[] = [];
    const answers = await Promise.all(
      this.all.map((runner, index) =>
        runner.run<{ share: string }>({ ...request, share: [index + 1, this.all.length] }, (own) => {
          progress[index] = own;
          // The slowest worker decides when the count ends.
          onProgress?.(progress.reduce((slowest, other) => (other.share < slowest.share ? other : slowest)));
        }),
      ),
    );
    if (!answers.every((answer) => answer !== undefined)) return undefined;
    const failed = answers.find(({ error }) => error !== undefined);
    if (failed) return { ...failed, results: [] };
    const shares = answers.map(({ results }) => results[0]?.share ?? "");
    const count = shares[0] === "infinite" ? "infinite" : wholeSum(shares);
    if (count === undefined) return failure("shares-disagree", 4);
    return { status: 0, results: [{ count } as Result], notes: answers[0]?.notes ?? [] };
  }

  stop(): void {
    for (const runner of this.all) runner.stop();
  }
}
