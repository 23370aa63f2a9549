export const EXIT = { failure: 1, usage: 2, noSource: 3, interrupted: 130 } as const;

/** Never `process.exit`, which would cut off output that a pipe has not taken yet. */
export function failWith(status: (typeof EXIT)[keyof typeof EXIT]): void {
  process.exitCode = status;
}
