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

export function hasInvestigator({ citation }: Evidence, registration: Registration): boolean {
  return investigatorsOf(registration).some(({ surname, initial = "" }) =>
    citation.authors.some((author) => {
      const wanted = words(surname);
      const parts = words(author);
      const rest = parts.filter((part) => !wanted.includes(part));
      // Authors are "Berg JA", or "Jan Berg" where a source does not split names.
      const given = /\s\p{Lu}{1,4}$/u.test(author) ? rest.at(-1) : rest[0];
      return wanted.every((part) => parts.includes(part)) && (given ?? initial).startsWith(initial);
    }),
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
export function carriesAcronym(paper: Evidence, acronym: string | undefined): boolean {
  if (!acronym) return false;
  const spellings = [acronym, acronym.toUpperCase()].map((each) => each.match(/\p{L}+|\p{N}+/gu)?.join("\\W?"));
  const pattern = new RegExp(
    `(?<![\\p{L}\\p{N}-])(?:${spellings.join("|")})(?![\\p{L}\\p{N}]|-[\\p{Lu}\\p{N}]| (?:\\d|I{1,3}|IV)\\b)`,
    "u",
  );
  const { title, authors } = paper.citation;
  if (!pattern.test(`${title}\n${authors.join("\n")}\n${paper.content}`)) return false;
  // The background and the conclusions name other trials too.
  const own = readSentences(paper).filter(({ role }) => role !== "background" && role !== "conclusion");
  return [title, ...authors, ...own.map(({ text }) => text)].some((text) => pattern.test(text));
}
