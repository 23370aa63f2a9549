import { words } from "../../../text/words.js";
import { ALIKE, BELITTLES, COMPARES, DENIES, FINDS, ILL, PRAISES, SPARES, UNLIKE } from "./cues.js";
import { keysOf, type Proposition } from "./proposition.js";

/** A clause, and how much of its sentence's point it carries. */
export type Part = { text: string; prominence: number };

const CONCEDES = /^(?:although|though|while|whilst|despite|in spite of|even though|even if|unless)\b/i;
const JOINT =
  /;\s|,? \b(?:but(?! also)|whereas|yet(?! to)|however)\b,? |,? (?=(?:although|even though|despite|while|because)\b)|, (?=and (?:\w+ ){0,3}(?:is|are|was|were|may|can|should)\b)/i;
const CONCEDED = 0.4;
/** Negatives that deny no finding: they describe a group, or add emphasis. */
const IDLE_NEGATIVE =
  /\bnot only\b|\bor not\b|\bif not\b|\bno (?:doubt|matter)\b|\b(?:who|those|that) (?:\w+ )?not\b|\b(?:with|had|having) (?:no|minimal|little|few)\b(?! \w*(?: ?effect|impact|influence| significant|significant))|\b(?:than|versus|to) no\b|\bnot (?:been )?previously\b|\bnot (?:uncommon|rare|unusual|hesitate|surprising\w*)\b|\b(?:when|if|in which) (?:\S+ ){1,4}?(?:can)?not\b/g;
/** A condition, or a description of the patients, up to where the main clause goes on. */
const ASIDE =
  /\b(?:when|if|in which|(?:patients|those|subjects|people|m[ae]n|women|children|cases|settings) with(?:out)?) (?:(?!(?:is|are|was|were|do|does|did|ha[sd]|have|may|can|should|there|no|not)\b)[^\s,]+ ?){1,4}/g;
/** What is turned down in favour of something else. */
const PASSED_OVER = /\b(?:rather than|instead of|without)\b([^,]*)/;
const OPPOSING_PREFIX = /\b(?:un|in|im|non-?|dis)(\p{L}{6,})/gu;

/** The clause without the negatives and belittling words that take no side, such as those the question itself uses. */
function mainWording(clause: string, { wording }: Proposition): string {
  return clause
    .toLowerCase()
    .replace(/n['’]t\b/g, " not")
    .replace(IDLE_NEGATIVE, " ")
    .replace(ASIDE, " ")
    .replace(new RegExp(BELITTLES, "g"), (cue) => (wording.includes(cue) ? "" : cue))
    .replace(OPPOSING_PREFIX, (word, root) =>
      wording.includes(root) && !wording.includes(word) ? `not ${root}` : word,
    );
}

function passesOver(text: string, { topic, wording }: Proposition): boolean {
  const [, rejected] = (!wording.includes("without") && PASSED_OVER.exec(text)) || [];
  const named = (part: string): number => keysOf(part).filter((key) => topic.includes(key)).length;
  return rejected !== undefined && named(rejected) > named(text.replace(rejected, ""));
}

export function partsOf(sentence: string): Part[] {
  return sentence
    .replace(/ ?\([^()]*\)/g, "")
    .replace(/, however,/g, "")
    .split(JOINT)
    .flatMap((text) => {
      if (!CONCEDES.test(text)) return [{ text, prominence: 1 }];
      const [conceded = "", ...rest] = text.split(", ");
      return [
        { text: conceded, prominence: CONCEDED },
        { text: rest.join(", "), prominence: 1 },
      ];
    })
    .filter(({ text }) => words(text).length > 1);
}

/** From 1, where the clause says what the question proposes, to -1, where it says the opposite. */
export function polarityOf(clause: string, proposition: Proposition): number {
  const { sense, direction, asksIfItMatters } = proposition;
  const text = mainWording(clause, proposition);
  const has = (cue: RegExp): boolean => cue.test(text);
  const denial = DENIES.exec(text);
  const denies = (cue: RegExp): boolean => denial !== null && cue.test(text.slice(denial.index));
  const isLevel =
    denies(UNLIKE) || denies(/\b(?:affect|alter|chang|increas|inferior|compromis)/) || (!denial && has(ALIKE));
  const plain = denial ? -1 : has(BELITTLES) ? -0.8 : has(PRAISES) || has(FINDS) ? 1 : 0.4;
  const needed = has(SPARES) || isLevel ? -1 : plain;

  switch (sense) {
    case "need":
      return needed;
    case "spare":
      return /\bsafe/.test(text) && !denial ? 1 : -needed;
    case "same":
      if (isLevel) return 1;
      return !denial && (has(UNLIKE) || (has(COMPARES) && !has(PRAISES))) ? -1 : plain;
    case "safe":
      if (isLevel || denies(ILL)) return 1;
      return has(ILL) && !has(PRAISES) && !/\b(?:low|few|less|reduc|decreas|minimal)/.test(text) ? -0.8 : plain;
    case "sound":
      if (isLevel) return 1;
      return !denial && has(UNLIKE) ? -0.8 : plain;
    case "harm":
      if (denial) return denies(PRAISES) && !denies(ILL) ? 0.4 : -1;
      return isLevel || (has(PRAISES) && !has(ILL)) ? -1 : Math.abs(plain);
    default:
      if (plain < 0) return plain;
      if (passesOver(text, proposition)) return -0.4;
      if (direction && has(direction[1]) && !has(direction[0])) return -0.4;
      return has(ALIKE) && (asksIfItMatters || !has(PRAISES)) ? -0.6 : has(UNLIKE) ? 1 : plain;
  }
}
