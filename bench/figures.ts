// What the benchmarks share: timing, and printing a figure against its target.

/** Prints a figure as "ok" or "MISSED". A miss makes the script exit with status 1. */
export function check(holds: boolean, line: string): void {
  console.log(`${holds ? "ok    " : "MISSED"} ${line}`);
  if (!holds) process.exitCode = 1;
}

/** Prints a figure that has no target, in line with the checked ones. */
export function note(line: string): void {
  console.log(`       ${line}`);
}

/** Says what was not measured, and why. A skip is not a miss. */
export function skip(reason: string): void {
  console.log(`skip   ${reason}`);
}

export async function timed<Value>(work: () => Value | Promise<Value>): Promise<{ value: Value; ms: number }> {
  const start = performance.now();
  return { value: await work(), ms: performance.now() - start };
}

export const percentile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

export const median = (values: number[]): number => percentile(values, 0.5);
