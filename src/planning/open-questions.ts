import type { Understanding } from "../domain/concepts.js";
import { AUXILIARY, OPENER } from "./main-clause.js";
import type { Phrases } from "./phrases-to-concepts.js";
import { findPredicate } from "./predicates.js";
import { isKnownDisease, isTreatment } from "./synonyms.js";
import { THEMES, withoutQualifiers } from "./wording.js";

type OpenReading = { asks: Understanding["asks"]; phrases: Phrases };

const HARMS = "(?:side[- ]effects|adverse (?:effects|events|reactions)|harms|risks|safety(?: profile)?|toxicity)";
const WHAT = "^what(?:'s| is| are| was| were) (?:the )?(?:\\S+ ){0,2}?";
const ANY_TREATMENT =
  "(?:(?:best|most|effective|existing|approved|new|other|first-line|recommended|current|drug|treatment) )*(?:treatments?|therap(?:y|ies)|management|drugs?|medications?|medicines?|interventions?|options?)";
// "Insulin resistance" is a disease, though it starts with a drug's name.
const NAMES_A_STATE =
  /^\S+(?: \w\d*)? (?:resistance|deficiency|allergy|overdose|poisoning|dependence|withdrawal|intolerance)$/i;
const CHOICES = [
  /^(?:which|what)(?: \w+)? (?:is|works) (?<quality>\w+|more \w+)(?<setting> (?:for|in|at) [^,]+)?, (?<one>.+?) or (?<other>.+)/i,
  /^(?:is|are|does|do) (?<one>.+?) or (?<other>.+?) (?:work )?(?<quality>better|best|safer|more \w+)(?<setting> (?:for|in|at) .+)?$/i,
];

const FRAMES: [asks: Understanding["asks"], pattern: RegExp, fixed?: Phrases][] = [
  [
    "harm",
    new RegExp(`(?:${WHAT}|^)${HARMS} (?:of|with|from|associated with) (?<intervention>.+)`, "i"),
    { outcome: THEMES.harms },
  ],
  [
    "harm",
    new RegExp(`^(?:what|which) ${HARMS} (?:does|do|can) (?<intervention>.+) (?:have|cause)`, "i"),
    { outcome: THEMES.harms },
  ],
  [
    "harm",
    new RegExp(`^(?!wh|how)(?<intervention>.+?) ${HARMS}(?<condition> (?:in|during|for) .+)?$`, "i"),
    { outcome: THEMES.harms },
  ],
  ["other", /^(?:by|through) (?:what|which) mechanisms? \w+ (?<intervention>.+)/i, { outcome: THEMES.mechanism }],
  [
    "other",
    /^(?!wh|how)(?<intervention>.+?) (?:mechanism|mode of action|mechanism of action)$/i,
    { outcome: THEMES.mechanism },
  ],
  ["harm", /^how safe (?:is|are) (?<intervention>.+)/i, { outcome: THEMES.harms }],
  [
    "other",
    new RegExp(`(?:${WHAT}|^)mechanisms?(?: of action)? (?:of|behind|for) (?<intervention>.+)`, "i"),
    { outcome: THEMES.mechanism },
  ],
  ["other", /^how (?:does|do) (?<intervention>.+?) (?:work|act)\b(?<condition>.*)/i, { outcome: THEMES.mechanism }],
  ["other", /^how (?:does|do) (?<intervention>.+?) compare (?:with|to) (?<comparator>.+)/i],
  [
    "other",
    new RegExp(`(?:${WHAT}|^(?:the )?)(?:effects?|impact|influence) of (?<intervention>.+?) on (?<outcome>.+)`, "i"),
  ],
  [
    "other",
    new RegExp(
      `(?:${WHAT}|^(?:the )?)(?:effects?|role|efficacy|effectiveness|benefits?|evidence|doses?|dosage|duration) (?:of|for|on|about) (?<intervention>.+)`,
      "i",
    ),
  ],
  [
    "other",
    /^what (?:is known|do we know|does (?:the )?(?:evidence|research|literature) (?:say|show)) (?:about|on|of) (?<intervention>.+)/i,
  ],
  [
    "other",
    /^how (?:effective|useful|good|well (?:does|do)) (?:is |are )?(?<intervention>.+?)(?: work\b(?<condition>.*))?$/i,
  ],
  [
    "other",
    new RegExp(
      `^(?:(?:what|which)(?:'s| is| are)? )?(?:the )?${ANY_TREATMENT}(?: (?:are|is|can|could|might|should|be|exist|available|used|repurposed|recommended|effective|most|best|works?|helps?|to))* (?:for|in|of|treat|treating|against|with) (?<condition>.+)`,
      "i",
    ),
    { outcome: THEMES.benefit },
  ],
  [
    "other",
    /^(?:what (?:works|helps)(?: best)?(?: for| in| with)?|how (?:best )?(?:to|(?:do|should|can) (?:i|we|you)) (?:treat|manage)) (?<condition>.+)/i,
    { outcome: THEMES.benefit },
  ],
  [
    "other",
    /^how (?:is|are|should|can) (?<condition>.+?) (?:be )?(?:best )?(?:treated|managed)/i,
    { outcome: THEMES.benefit },
  ],
  [
    "other",
    /^(?:what causes|(?:what are the )?(?:causes of|risk factors for)) (?<condition>.+)/i,
    { outcome: THEMES.causes },
  ],
];

/** "Which is better, A or B?" has no yes or no. */
export function readChoice(clause: string): OpenReading | undefined {
  const { one, other, setting, quality } = CHOICES.map((choice) => choice.exec(clause)?.groups).find(Boolean) ?? {};
  if (!one) return undefined;
  const asks = /safer/i.test(quality ?? "") ? "harm" : "other";
  return { asks, phrases: { intervention: one, comparator: other, condition: setting } };
}

export function readFrame(clause: string): OpenReading | undefined {
  for (const [asks, pattern, fixed] of FRAMES) {
    const groups = pattern.exec(clause)?.groups;
    if (!groups) continue;
    const phrases = { ...fixed, ...groups };
    // In "how does metformin lower glucose" the frame's last group runs on into a verb.
    const predicate = /^(?:by|through|how)/i.test(clause) && findPredicate(phrases.intervention ?? "");
    return {
      asks,
      phrases: predicate ? { ...phrases, intervention: predicate.before, condition: predicate.after } : phrases,
    };
  }
  return undefined;
}

export function readOpen(clause: string): OpenReading {
  const framed = readFrame(clause);
  if (framed) return framed;
  const rest = clause
    .replace(OPENER, "")
    .replace(/^(?:'s| much| many| long| often| common)? /i, "")
    .replace(AUXILIARY, "")
    .replace(/^(?:dose|dosage|kind|type) of /i, "")
    .replace(new RegExp(`^${ANY_TREATMENT} (?!of |for )`, "i"), "");
  // "What prevents migraine?" leaves its subject open: "it" stands in, and names nothing.
  const predicate = OPENER.test(clause) ? (findPredicate(rest) ?? findPredicate(`it ${rest}`)) : undefined;
  if (!predicate) return { asks: "other", phrases: readKeywords(rest) };
  return { asks: "other", phrases: { intervention: predicate.before, [predicate.object]: predicate.after } };
}

/** Keywords have no grammar, so a treatment is told from a disease by its name: "migraine sumatriptan". */
export function readKeywords(text: string): Phrases {
  if (isKnownDisease(text)) return { condition: text };
  if (/ (?:for|in|after|vs\.?|versus|or|with|plus|of|than) /i.test(text)) return { intervention: text };
  if (NAMES_A_STATE.test(text)) return { condition: text };
  const [, subject, outcome] = /^(.+ .+?) (mortality|survival|prognosis)$/i.exec(text) ?? [];
  if (subject) return { ...readKeywords(subject), outcome };
  const words = text.split(/,? (?:and |& |\+ )?/i);
  for (let length = Math.min(4, words.length); length > 0; length--) {
    const ends = [
      [words.slice(0, length), words.slice(length)],
      [words.slice(-length), words.slice(0, -length)],
    ];
    for (const [name = "", rest = ""] of ends.map((end) => end.map((part) => part.join(" ")))) {
      if (!isTreatment(withoutQualifiers(name, true))) continue;
      return isTreatment(rest) ? { intervention: text } : { intervention: name, condition: rest };
    }
  }
  const [exposure, effect, ...more] = text.split(/ and /i);
  return effect && more.length === 0 ? { intervention: exposure, outcome: effect } : { intervention: text };
}
