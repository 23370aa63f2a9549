import { z } from "zod";
import { words } from "../text/words.js";

/** Phrases that a source could not find, and the one of its warnings that says so. */
export const UnfoundSchema = z.object({ phrases: z.array(z.string()), warning: z.string() });
export type Unfound = z.infer<typeof UnfoundSchema>;

/** The unfound phrases that are one of the terms, or a part of one. */
export function unfoundAmong(unfound: readonly Unfound[], terms: readonly string[]): string[] {
  const phrases = unfound.flatMap(({ phrases }) => phrases.map((phrase) => phrase.replace(/\[[^\]]*\]|"/g, "")));
  return phrases.filter((phrase) =>
    terms.map(words).some((term) => words(phrase).every((word) => term.includes(word))),
  );
}
