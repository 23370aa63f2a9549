import { RETRACTED_PREFIX } from "../../formats/record-id.js";
import { STOP_WORDS, words } from "../../text/words.js";

export type Title = {
  /** Letters and digits only, so that spacing and punctuation do not count. Empty if there is no title. */
  letters: string;
  words: string[];
  /** Set if the item is about a paper, and so may carry that paper's title. */
  about?: "correction" | "retraction" | "reply" | "comment";
  /** MEDLINE puts its own translations in square brackets. */
  translated?: boolean;
};

/**
 * - same: but for spelling, punctuation and slips of one letter
 * - extended: one has more words, such as a subtitle
 * - swapped: alike but for a word or a number, as are the titles of sister trials and of parts I and II
 */
export type TitleMatch = "same" | "extended" | "swapped" | "similar" | "unlike" | "unknown";

// What databases append: a note of a later erratum, a language, a count of references, the kind of item.
const LATER_NOTICE =
  /(?:\[corrected\]\s*)?\[(?:published )?(?:erratum|correction|retraction|retracted|comment|republished|reprint)\w* (?:appears? )?in\b.*$|\(retracted article\b.*$/i;
const TRAILING_TAG = /(?<=\S)[\s.]*\[(?!part\b)(?:\d+(?: refs)?|[a-z ,]{4,30})\][\s.]*$/i;
const TRAILING_KIND = /\((?:multiple letters|review|(?:structured|provisional) abstract)\)[\s.]*$/i;
// How Web of Science and Embase title an erratum: the paper's title, then its reference in round brackets.
const CORRECTED_PAPER = /\(vol\.? \d+, pg\.? .*$|\([^()]{4,150}\([^()]{0,20}(?:19|20)\d\d\) \d.*$/i;
const ERRATUM_LABEL = /^\W*(?:erratum|corrigendum|(?:author |publisher )?correction)(?: to| for)?\b/i;
const NO_TITLE = /^\W*(?:no title(?: available)?|not available|untitled|in process citation)\W*$/i;

const ABOUT: [Title["about"], RegExp][] = [
  [
    "correction",
    /^\W*(?:errat(?:um|a)\b|corrigend|(?:author |publisher )?correction(?:\s*[:."“]|\s+(?:to|for)\b\s*[:"“]|\s+to\b|$))|[[(:.-]\s*(?:erratum|corrigendum|correction)\W*$/i,
  ],
  [
    "retraction",
    /^\W*(?:retraction(?: not\w+| statement|\s*:|$)|notice of retraction|expression of concern)|\(retraction of /i,
  ],
  [
    "reply",
    /^\W*(?:(?:the )?authors?\W{0,2}s? (?:reply|respon)|(?:in )?reply\b|in response\b|response\s*:|response to\W+(?:the )?(?:letter|comment))|\breply\W*$|[[(:.-]\s*(?:authors?\W{0,2}s? )?response\W*$/i,
  ],
  [
    "comment",
    /^\W*(?:re\s*:|(?:editorial |invited )?comment(?:ary)?(?: on\b| to\b|\s*:)|letter (?:by|regarding|to the editor)\b)|[[(:.-]\s*(?:editorial |invited )?(?:comment(?:ary)?|discussion)\W*$/i,
  ],
];

const NUMERALS = new Map(["i", "ii", "iii", "iv"].map((numeral, index) => [numeral, String(index + 1)]));
const MAX_LENGTH = 1000;

export function readTitle(printed: string): Title {
  let text = printed.slice(0, MAX_LENGTH).replace(RETRACTED_PREFIX, "").replace(LATER_NOTICE, "").trim();
  if (NO_TITLE.test(text)) return { letters: "", words: [] };
  const about =
    ABOUT.find(([, pattern]) => pattern.test(text))?.[0] ?? (CORRECTED_PAPER.test(text) ? "correction" : undefined);
  if (about === "correction") text = text.replace(CORRECTED_PAPER, "").replace(ERRATUM_LABEL, "") || text;
  while (text.includes("]") && TRAILING_TAG.test(text)) text = text.replace(TRAILING_TAG, "");
  const spelt = text
    .replace(TRAILING_KIND, "")
    .toLowerCase()
    .replace(/(?<=\w)\+/g, " plus ")
    .replace(/[ao]e(?=[a-z]{2}|a\b)/g, "e")
    .replace(/(?<=[a-z]{3}[iy])s(?=e[sd]?\b|ing\b|ation)/g, "z");
  const all = words(spelt).map((word) => NUMERALS.get(word) ?? word);
  const kept = all.filter((word) => !STOP_WORDS.has(word) || CONTRASTS.has(word));
  return {
    letters: all.filter((word) => word !== "and" && word !== "the").join(""),
    words: kept,
    about,
    translated: printed.startsWith("["),
  };
}

const CONTRASTS = new Set(["before", "after", "during", "all"]);
const NEGATIONS = new Set(["no", "not", "non", "without"]);
const isDesignator = (word: string): boolean => /^(?:\d|[b-z]$)/.test(word);

export function compareTitles(one: Title, other: Title): TitleMatch {
  if (!one.letters || !other.letters) return "unknown";
  if (one.letters === other.letters) return "same";
  const [ours, theirs] = [wordsLacking(one, other), wordsLacking(other, one)];
  const unshared = [...ours, ...theirs].filter((word) => word !== "a");
  if (unshared.length === 0) return inSameOrder(one, other) ? "same" : "swapped";
  const shared = 1 - (ours.length + theirs.length) / (one.words.length + other.words.length);
  if (ours.length === 0 || theirs.length === 0) {
    if (unshared.length <= 2 && unshared.some((word) => NEGATIONS.has(word) || word === "part")) return "swapped";
    return "extended";
  }
  if (shared < 0.5) return "unlike";
  const renumbered = ours.some(isDesignator) && theirs.some(isDesignator);
  return renumbered || Math.max(ours.length, theirs.length) <= 2 ? "swapped" : "similar";
}

/** A quick test that `compareTitles` will not say "same". */
export function surelyDiffer(one: Title, other: Title): boolean {
  const isLacking = (word: string, index: number): boolean =>
    word !== "a" &&
    !other.words.some((candidate) => word === candidate || isSlip(word, candidate)) &&
    !isSplitDifferently(one.words, index, other.words);
  return one.letters !== other.letters && one.words.some(isLacking);
}

function wordsLacking(one: Title, other: Title): string[] {
  const unused = [...other.words];
  return one.words.filter((word, index) => {
    let at = unused.indexOf(word);
    if (at < 0) at = unused.findIndex((candidate) => isSlip(word, candidate));
    if (at >= 0) unused.splice(at, 1);
    return at < 0 && !isSplitDifferently(one.words, index, other.words);
  });
}

/** "sub-group" and "subgroup". */
function isSplitDifferently(own: string[], index: number, others: string[]): boolean {
  const word = own[index] ?? "";
  if (/\d/.test(word)) return false;
  return others.some(
    (other, at) =>
      isJoined(word, other, others[at + 1]) ||
      isJoined(other, word, own[index + 1]) ||
      isJoined(other, own[index - 1], word),
  );
}

// This runs for every pair of words in two titles, so it builds no string.
const isJoined = (whole: string, start = "", end = ""): boolean =>
  whole.length === start.length + end.length &&
  start !== "" &&
  end !== "" &&
  whole.startsWith(start) &&
  whole.endsWith(end);

/** "From warfarin to heparin" is not "from heparin to warfarin". */
function inSameOrder(one: Title, other: Title): boolean {
  const common = ({ words: own }: Title, { words: others }: Title): string =>
    own.filter((word) => word !== "a" && others.includes(word)).join();
  return common(one, other) === common(other, one);
}

/** One letter added, dropped or changed, or two changed round, in a word long enough for that to be a slip. */
export function isSlip(one: string, other: string): boolean {
  const longest = Math.max(one.length, other.length);
  if (longest < 6 || Math.abs(one.length - other.length) > 1 || one[0] !== other[0] || /\d/.test(one)) return false;
  let at = 0;
  while (at < longest && one[at] === other[at]) at++;
  const restsAgree = (ours: number, theirs: number): boolean => one.slice(at + ours) === other.slice(at + theirs);
  const changedRound = one[at] === other[at + 1] && one[at + 1] === other[at] && restsAgree(2, 2);
  return restsAgree(1, 0) || restsAgree(0, 1) || (at > 2 && restsAgree(1, 1)) || changedRound;
}
