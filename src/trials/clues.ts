import { readSentences } from "../appraisal/sections.js";
import type { Evidence } from "../domain/evidence.js";
import type { Registration } from "../domain/trial.js";
import { words } from "../text/words.js";

const TITLES = /^(?:(?:dr|prof|professor|pr|mr|mrs|ms|sir|assoc|associate)\b\.?\s*)+/i;
const DEGREES = /(?:\s+(?:M\.?D|Ph\.?D|MBBS|MSc|MPH|PharmD|FRCP\w?|RN|Jr|Sr)\.?)+$/;
// Companies put a desk in the investigator's place.
const NOT_A_PERSON =
  /\d|\b(?:clinical|medical|study|trials?|director|monitor|cent(?:er|re)|call|pharma\w*|inc|ltd|sponsor|university|hospital)\b/i;

export type Investigator = { surname: string; initial?: string };

/** "Prof. Jan van der Berg, MD" gives "Berg" and "j". */
export function investigatorsOf({ investigators = [] }: Registration): Investigator[] {
  return investigators.flatMap((registered) => {
    const name = (registered.split(",")[0] ?? "").replace(TITLES, "").replace(DEGREES, "").trim();
    const parts = name.split(/\s+/);
    const surname = parts.at(-1) ?? "";
    if (NOT_A_PERSON.test(name) || !/^\p{L}[\p{L}'’-]+$/u.test(surname)) return [];
    return [{ surname, initial: parts.length > 1 ? words(name)[0]?.charAt(0) : undefined }];
  });
}

/** Authors are "Berg JA", or "Jan Berg" where a source does not split names. */
export function authorsOf({ citation }: Evidence): string[][] {
  return citation.authors.map((author) => words(author.replace(/^(.+)\s(\p{Lu}{1,4})$/u, "$2 $1")));
}

/** A test of whether any of a trial's investigators is among a paper's `authorsOf`. */
export function investigatorTest(registration: Registration): (authors: string[][]) => boolean {
  const wanted = investigatorsOf(registration).map(({ surname, initial = "" }) => ({ parts: words(surname), initial }));
  return (authors) =>
    wanted.some(({ parts, initial }) =>
      authors.some(
        (author) =>
          parts.every((part) => author.includes(part)) &&
          (author.find((word) => !parts.includes(word)) ?? initial).startsWith(initial),
      ),
    );
}

/** Undefined for one that is just the name of the disease or the drug. */
export function acronymOf({ registration }: Evidence): string | undefined {
  if (!registration?.acronym || words(registration.acronym).join("").length < 3) return undefined;
  const { acronym, conditions, interventions } = registration;
  const isCommon = [...conditions, ...interventions].some((name) => words(name).join() === words(acronym).join());
  return isCommon ? undefined : acronym;
}

/** In the registry's case or in capitals, since many are ordinary words. "SPRINT" is not "SPRINT-2". */
export function acronymTest(trial: Evidence): (paper: Evidence) => boolean {
  const acronym = acronymOf(trial);
  if (!acronym) return () => false;
  const spellings = [acronym, acronym.toUpperCase()].map((each) => each.match(/\p{L}+|\p{N}+/gu)?.join("\\W?"));
  const pattern = new RegExp(
    `(?<![\\p{L}\\p{N}-])(?:${spellings.join("|")})(?![\\p{L}\\p{N}]|-[\\p{Lu}\\p{N}]| (?:\\d|I{1,3}|IV)\\b)`,
    "u",
  );
  // Every trial is tried against every paper, and a plain search is far quicker than the pattern.
  const starts = spellings.flatMap((spelling) => spelling?.split("\\", 1) ?? []);
  const mayHold = (text: string): boolean => starts.some((start) => text.includes(start)) && pattern.test(text);
  return (paper) => {
    const { title, authors } = paper.citation;
    if (!mayHold(title) && !mayHold(paper.content) && !authors.some(mayHold)) return false;
    // The background and the conclusions name other trials too.
    const own = readSentences(paper).filter(({ role }) => role !== "background" && role !== "conclusion");
    return [title, ...authors, ...own.map(({ text }) => text)].some((text) => pattern.test(text));
  };
}
