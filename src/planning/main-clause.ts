import { contentWords } from "../text/words.js";
import { isAbbreviation } from "./synonyms.js";

/** The clause that asks, and what the rest of the question says it is about. */
export type MainClause = { clause: string; topic?: string; hasQuestionMark: boolean };

const AUXILIARIES = "is|are|was|were|do|does|did|can|could|should|will|would|may|might|must|has|have";
export const AUXILIARY = new RegExp(`^(?:${AUXILIARIES}) `, "i");
export const OPENER = /^(?:(?:by|through|at|in) (?=what|which))?(?:what|which|how|why|when|who|where)\b/i;

const COURTESY =
  /^(?:(?:please|hi|so|and|but|(?:can|could) you(?= please| tell| find| check)|tell me|i(?:'d| would)? (?:want|like|need) to know|i(?:'m| am| was)? wonder(?:ing)?|find out|check(?= if| whether)),? )+/i;
const EVIDENCE = "(?:evidence|data|proof|research|studies|trials)";
const ASKS_FOR_EVIDENCE = `(?:(?:what(?:'s| is)|how (?:good|strong) is) the|(?:is|are) there|do we have|any)(?: \\S+){0,2}? ${EVIDENCE}`;
const CLAIM = new RegExp(
  `^(?:(?:${ASKS_FOR_EVIDENCE}|do(?:es)? (?:the )?${EVIDENCE})(?: (?:to )?(?:show|suggest|prove)\\w*)?|is it (?:true|known|proven)) (?:that|whether|if) |^whether |^if(?!.*,) `,
  "i",
);
const SUPPORT = new RegExp(
  `^(?:(?:(?:is|are) there|do we have|any)(?: \\S+){0,2}? ${EVIDENCE} (?:for|(?:to )?support(?:ing)?)|does (?:the )?evidence support) `,
  "i",
);
// A full stop after a short word may close an abbreviation: "St. John's wort", "H. pylori", "vs. placebo".
const BREAK = new RegExp(
  `[?;!]\\s*|:(?: |(?=(?:${AUXILIARIES}) ))|\\s[-–—]+\\s|--|(?<=[\\w)]{4}|\\d)\\. |(?<!\\bvs?)\\. (?=(?:${AUXILIARIES}|what|which|how|i) )`,
  "i",
);
const FRONTED = new RegExp(
  `^(?<front>(?:in|for|among|after|during|following|compared|versus|when(?= \\w+(?:ed|ing) )) (?!vitro|what|which).+?)(?:, (?=(?:${AUXILIARIES}|what|which|how) )|(?<!who|that|which|,) (?=(?:does|do|is|should|can|are|will) ))(?<rest>.+)`,
  "i",
);
const NARRATIVE = /\b(?:i|my|we|he|she|is|are|has|have|was|\d+[- ]?(?:year[- ]old|yo|[mf]))\b/i;

/** One spelling for what people type in several ways. */
function tidy(question: string): string {
  const text = question
    .replace(/\s+/g, " ")
    .replace(/[’‘]/g, "'")
    .replace(/["“”]/g, "")
    .replace(/\[([^[\]]*)\]/g, "($1)")
    .trim();
  const isShouted = !/\p{Ll}/u.test(text) && /\p{Lu}{5}/u.test(text);
  const keepsCapitals = (word: string): boolean =>
    isAbbreviation(word) || /\d/.test(word) || /^[B-HJ-UW-Z]$/.test(word);
  return (
    isShouted ? text.replace(/[\p{L}\d'-]+/gu, (word) => (keepsCapitals(word) ? word : word.toLowerCase())) : text
  )
    .replace(/\bvit\.? (?=[a-k]\d*\b)/gi, "vitamin ")
    .replace(/(?<=\bvitamin )a\b/gi, "A")
    .replace(/(?<!factor) v\.? /g, " vs ")
    .replace(/(?:, (?:right|correct|true)|,? (?:or not|please))\?*$/i, "?")
    .replace(/\bcan(?:'t|not)\b/gi, "can not")
    .replace(/\bwon't\b/gi, "will not")
    .replace(/\b(does|do|did|is|are|should)n'?t\b/gi, "$1 not");
}

/** Puts a sentence in the plain order of a question: auxiliary, subject, verb, and then where and against what. */
function straighten(sentence: string): string {
  const { front, rest = sentence } = FRONTED.exec(sentence)?.groups ?? {};
  const clause = rest
    .replace(COURTESY, "")
    .replace(CLAIM, "does ")
    .replace(SUPPORT, "should we use ")
    // "Doesn't aspirin prevent stroke?" asks the same as "Does aspirin…".
    .replace(new RegExp(`^(${AUXILIARIES}) not `, "i"), "$1 ")
    .replace(
      /^is it (\w+) (?:for (.+?) )?to (?:take|use|give|prescribe|continue|start) (.+)/i,
      (_, quality, who, what) => {
        const [head, setting] = splitTopic(what);
        return `is ${head} ${quality} ${setting} ${who ? `in ${who}` : ""}`.replace(/ +/g, " ").trim();
      },
    );
  return front ? `${clause} ${front.charAt(0).toLowerCase()}${front.slice(1)}` : clause;
}

function splitTopic(topic: string): [head: string, setting: string] {
  const at = topic.search(/ (?:in|for|after|during|among|while|when) /i);
  return at < 0 ? [topic, ""] : [topic.slice(0, at), topic.slice(at + 1)];
}

/** "My patient is 72 and has gout" is about gout. A story that names no diagnosis is left out. */
function diagnosisIn(topic: string): string | undefined {
  if (!NARRATIVE.test(topic)) return topic;
  return /.*\b(?:has|have|with|suffers? from)(?! preserved| reduced) (.+?)(?:,| (?:and|who|but|on) |$)/i.exec(
    topic,
  )?.[1];
}

export function mainClause(question: string): MainClause {
  const text = tidy(question);
  const hasQuestionMark = text.endsWith("?");
  const parts = text
    .split(BREAK)
    .map((part) => straighten(part.trim().replace(/\.$/, "")))
    .filter((part) => contentWords(part).length > 0);
  const asking = parts.findIndex((part) => AUXILIARY.test(part) || OPENER.test(part));
  if (asking < 0) return { clause: parts.join(" "), hasQuestionMark };
  const [clause = "", before] = [parts[asking], parts[asking - 1]];
  if (!before)
    return {
      clause,
      topic: parts
        .slice(1)
        .filter((part) => NARRATIVE.test(part))
        .map(diagnosisIn)[0],
      hasQuestionMark,
    };

  // "Apixaban vs warfarin: which is safer?" is asked by what stands before the colon.
  if (
    /^(?:which(?: one)? (?:is|works)(?: \S+){1,2}|(?:is|are) there(?: \S+){1,2}|what(?:'s| is) the evidence)$/i.test(
      clause,
    )
  ) {
    return { clause: before, hasQuestionMark: AUXILIARY.test(clause) };
  }
  const pronoun = /(?<=^(?:how |why )?\w+ )(?:it|they|this)\b/i;
  if (!pronoun.test(clause)) return { clause, topic: diagnosisIn(before), hasQuestionMark };
  const taken = NARRATIVE.test(before) ? /\b(?:takes|taking|is on|started(?: on)?) (.+)/i.exec(before)?.[1] : undefined;
  const [head, setting] = splitTopic(taken ?? before.replace(/ (?:is|are|was|has|have) .*/i, ""));
  return { clause: clause.replace(pronoun, () => head), topic: setting || undefined, hasQuestionMark };
}
