import { anyOf } from "../../appraisal/patterns.js";
import { type Evidence, yearOf } from "../../domain/evidence.js";

const MOST_WORDS = 5;
const GROUP_WORD = anyOf(`groups? investigators collaborat\\w+ consortium committee trialists'? network team study trial
  society association organi[sz]ation institutes? council college academy panel initiative force for of and`);
const PARTICLE = anyOf("van von der den de del della di da dos du la le ten ter al el bin st\\.?");
const SUFFIX = /^(?:[JS]n?r\.?|2nd|3rd|\dth|II|III)$/;
const INITIALS = /^(?:\p{Lu}\.?-?){1,4}$/u;

const wordsOf = (text: string): string[] => text.split(/\s+/).filter(Boolean);
const opening = (words: string[]): string =>
  `${words.slice(0, MOST_WORDS).join(" ")}${words.length > MOST_WORDS ? "…" : ""}`;

/** Reads "Oldman AD", "Oldman, Anna" and "Anna D Oldman". A group keeps its name. */
function surnameOf(author: string): string {
  if (wordsOf(author).some((word) => GROUP_WORD.test(word))) return opening(wordsOf(author));
  const [first = "", second = ""] = author.split(",");
  if (second.trim() && !SUFFIX.test(second.trim())) return first.trim();

  const words = wordsOf(first).filter((word, at) => at === 0 || !SUFFIX.test(word));
  const last = words.findLastIndex((word, at) => at === 0 || !INITIALS.test(word));
  const endsInInitials = last < words.length - 1 && !/^\p{Lu}\.?$/u.test(words[last] ?? "");
  if (endsInInitials) return words.slice(0, last + 1).join(" ");
  // As a first word, a capitalised particle is a given name: "Al Smith".
  const particle = words.findIndex((word, at) => PARTICLE.test(word) && (at > 0 || /^\p{Ll}/u.test(word)));
  return words.slice(particle).join(" ");
}

/** "Smith 2020"; without authors, the start of the title. */
export function shortName(record: Evidence): string {
  const { authors, title } = record.citation;
  const name = surnameOf(authors[0] ?? "") || opening(wordsOf(title.replace(/^\[\w+\] /, "").split(":")[0] ?? ""));
  return [name, yearOf(record)].filter(Boolean).join(" ");
}
