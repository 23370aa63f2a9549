import { test } from "vitest";
import { sharedDataMissing } from "./shared-data.js";

/** A `test` that skips with the reason on a user's machine, and fails with it under `.ci/run`. */
export function testNeeding(missing: string | undefined) {
  if (!missing) return test;
  return test.extend({
    requirement: [
      async ({ skip }) => {
        if (process.env.REQUIRE_ALL_TESTS) throw new Error(`This test ${missing}.`);
        skip(missing);
      },
      { auto: true },
    ],
  });
}

export const sharedTest = testNeeding(sharedDataMissing);
