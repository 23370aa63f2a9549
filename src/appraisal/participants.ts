import type { Design } from "../domain/report.js";
import { type Quantity, readNumbers } from "../text/numbers.js";
import { anyOf, phrases } from "./patterns.js";
import type { Reading, StudyRecord } from "./record.js";
import type { Role } from "./sections.js";

/** A count of people, with the words on either side of it in its sentence. */
type Mention = Quantity & { before: string; after: string; sentence: number; role: Role; basis: string };
type Candidate = Reading<number> & { score: number };

const PERSON =
  anyOf(`(?:in|out)?patients? pts participants? subjects? volunteers? wom[ae]n m[ae]n males? females? children infants
  neonates newborns babies toddlers adults adolescents youths? teenagers boys girls people persons individuals survivors
  cases controls smokers drinkers users students schoolchildren mothers parents parturients couples dyads residents
  veterans workers employees nurses physicians doctors caregivers carers recipients donors respondents athletes
  players hypertensives diabetics asthmatics migraineurs sufferers elders seniors clients members`);
// One of these between a number and a word for people means that the number counts something else.
const BREAKS_PHRASE =
  anyOf(`(?:year|month|week|day|hour|minute|time|dose|cycle|session|group|arm|site|hospital|clinic|trial|rct)s?
  cent(?:er|re)s? stud(?:y|ies) countries schools practices mg g kg ml mm cm h min percent per in of for to from with
  on at by among the a an were was had are is that which who when after than versus vs all each every point item fold`);
// People named by an abbreviation or by their origin: "322 BCS were randomised", "241 Latinas".
const NAMED_GROUP = /^ (?!RCT)(?:[A-Z]{2,5}s?|[A-Z][a-z]+(?:ans|as|ese)) (?:were|with|who|undergoing)\b/;
const SAMPLE_SIZE = /\bn\s?[=:]\s?$/i;
const COUNTS_THINGS =
  /\b(?:studies|trials|rcts|articles|schools|clinics|hospitals|practices|villages|cent(?:er|re)s|clusters|eyes|teeth|events|samples) \(n\s?=\s?$/i;
const NOT_A_COUNT_AFTER = /^(?:\s?(?:[-–:/]\s?\d|to \d)|\p{L})/iu;
const NOT_A_COUNT_BEFORE = /(?:\b(?:type|stage|grade|phase|class|aged?|group|per|every)|±|\d[-–:])\s?$/i;

const RANDOMISED = "randomi[sz]ed randomly assigned allocated underwent_randomi[sz]ation";
const ENTERED =
  "enrol+ed recruited included entered participated studied accrued took_part divided involv(?:ing|ed) comprising";
const SIFTED = "screened approached invited assessed_for_eligibility contacted planned targeted required needed";
const REMAINED = "completed evaluable assessable analy[sz]ed available";
const FARED = `died withdrew discontinued dropped excluded lost developed experienced responded achieved reported
  occurred (?<!who_)had remained`;
const VERBS: [RegExp, number][] = [
  [phrases(RANDOMISED), 4],
  [phrases(ENTERED), 2.5],
  [phrases(SIFTED), -3],
  [phrases(REMAINED), -0.5],
  [phrases(FARED), -2],
];
const ANY_VERB = phrases([RANDOMISED, ENTERED, SIFTED, REMAINED, FARED].join(" "));
const TAKEN_IN = phrases(`${RANDOMISED} ${ENTERED}`);
const VERB_JUST_BEFORE = new RegExp(`${ANY_VERB.source}\\s(?:a total of |in )?$`, "i");
const TOTAL = /\b(?:total(?: of|ling|ing)?|in all|overall|altogether|sample of|cohort of),? \(?(?:n ?= ?)?$/i;
const OF_A_WHOLE = /^(?: ?\([\d.]+ ?%\))?(?: \p{L}+)? (?:out )?of (?:the )?\d/u;
const WHOLE_OF_PART = /\d(?: ?\([\d.]+ ?%\))? (?:out )?of (?:the )?$/;
const WITH_SHARE = /^(?: \p{L}+)? ?[([][\d.]+ ?%/u;
const IN_EACH = /^[^.;(\d]{0,25}\b(?:each|per (?:group|arm))\b/i;
const ONE_ARM = /^(?: \p{L}+){0,3} (?:in|to) the (?:\S+ ){1,4}(?:group|arm)\b/iu;
const ARM =
  /^(?: (?:patients|women|participants|subjects))?(?: were)?(?: randomly)? (?:in|to|received?|assigned|allocated|randomi[sz]ed)\b/i;

const EVENTS_OF =
  /(?<![\d.,/])(\d[\d,]*)(?: ?[([][\d.·]+ ?%[)\]])?(?: (?:out )?of (?:the )?|\/)(\d{1,3}(?:,\d{3})+|\d{2,})(?![\d/]|\.\d| ?m[gm])/g;
const AGAINST = /\b(?:vs|versus|compared|and|than)\b/;

const REACH = 200;
// No abstract needs more; a full text's later numbers are not its sample.
const MOST_MENTIONS = 60;
const LEAST_SCORE = 1;

/** How many people a study took in: those randomised if it says, and a review's pooled total. Unsure gives none. */
export function readParticipants(record: StudyRecord, design: Design): Reading<number> | undefined {
  if (record.registration) {
    const { enrollment, enrollmentType } = record.registration;
    const enrolled = enrollment !== undefined && enrollmentType !== "ESTIMATED";
    return enrolled ? { value: enrollment, basis: `Enrolment: ${enrollment}` } : undefined;
  }
  const mentions = findMentions(record);
  if (design === "systematic-review") return pooledTotal(mentions);
  const sums = [...armSums(mentions), ...denominatorSums(record, mentions)];
  const people = mentions.filter(countsPeople);
  const largest = Math.max(0, ...people.filter(isTakenIn).map(({ value }) => value));
  const singles = people.map((mention, order) => {
    const confirmed = sums.some(({ value }) => value === mention.value);
    const isArm = sums.some(({ arms }) => arms.includes(mention));
    const score = scoreOf(mention) + (order === 0 ? 1 : 0) + (confirmed ? 3 : 0) - (isArm ? 4 : 0);
    return { value: mention.value, basis: mention.basis, score };
  });
  // An arm, a subgroup or a count of events is far below the largest count of people who were taken in.
  const ranked = [...singles, ...sums].map((candidate) => ({
    ...candidate,
    score: candidate.score + (candidate.value >= largest ? 0.5 : 0) - (candidate.value < 0.6 * largest ? 3.5 : 0),
  }));
  const best = ranked.sort((a, b) => b.score - a.score)[0];
  return best && best.score >= LEAST_SCORE ? { value: best.value, basis: best.basis } : undefined;
}

function findMentions({ title, sentences }: StudyRecord): Mention[] {
  return [...sentences, { text: title, role: "aim" as const }]
    .flatMap(({ text, role }, sentence) =>
      readNumbers(text)
        .filter(isCount)
        .map((count) => ({
          ...count,
          sentence,
          role,
          before: text.slice(Math.max(0, count.start - REACH), count.start),
          after: text.slice(count.start + count.text.length, count.start + REACH),
          basis: text,
        })),
    )
    .filter(({ before, after }) => !NOT_A_COUNT_AFTER.test(after) && !NOT_A_COUNT_BEFORE.test(before))
    .filter((mention) => !isYear(mention) && (countsPeople(mention) || ARM.test(mention.after)))
    .slice(0, MOST_MENTIONS);
}

const isCount = ({ text, value, unit, bound }: Quantity): boolean =>
  !text.startsWith("0") && Number.isInteger(value) && value > 1 && !unit && !bound;

function isYear({ value, text, before }: Mention): boolean {
  return (
    value >= 1950 &&
    value <= 2040 &&
    text.length === 4 &&
    /(?:\b(?:in|and|to|since|until|through)|ber|ary|\d,|march|april|may|june|july|august) $/i.test(before)
  );
}

function countsPeople({ before, after }: Mention): boolean {
  if (SAMPLE_SIZE.test(before) && !COUNTS_THINGS.test(before)) return true;
  const phrase = after.replace(/\([^()]*\)/g, "");
  if (NAMED_GROUP.test(phrase) || /^ {1,2}(?:were|underwent) (?:\w+ and )?(?:random|enrol|recruit|includ)/.test(phrase))
    return true;
  for (const word of phrase.trim().split(/\s+/, 9)) {
    const bare = word.replace(/[.,;:)\]]+$/, "");
    if (PERSON.test(bare)) return /^\s/.test(after);
    if (BREAKS_PHRASE.test(bare) || /^[\d.,]*$|^[()]/.test(bare) || /[;:)]$/.test(word)) return false;
  }
  return false;
}

/** The verb that governs a count says which stage of the study it counts. */
function verbScore({ before, after }: Mention): number {
  const clause =
    after.replace(/\([^()]*\)/g, "").split(/;|[,:] (?:and |of whom |of which )?\d+ (?:were|patients|women)/)[0] ?? "";
  // In "31 of 322 women took part", the verb is said of the 31.
  if (WHOLE_OF_PART.test(before) && !/^\D{0,40}(?<!were )\b(?:random|assigned|enrolled)/.test(after)) return 0;
  const verb = VERB_JUST_BEFORE.exec(before)?.[0] ?? ANY_VERB.exec(clause)?.[0] ?? "";
  return VERBS.find(([pattern]) => pattern.test(verb))?.[1] ?? 0;
}

function isTakenIn(mention: Mention): boolean {
  const pool =
    /\bof (?:the )?$/i.test(mention.before) || /^\D{0,30}\b(?:eligible|screened|identified)/.test(mention.after);
  return mention.role !== "background" && verbScore(mention) >= (pool ? 2 : -1);
}

function scoreOf(mention: Mention): number {
  const { before, after, role } = mention;
  const bracketed = /\([^()]*$/.test(before);
  const signs: [boolean, number][] = [
    [role === "method" || role === "aim", 1],
    [role === "background" || role === "conclusion", -1.5],
    [TOTAL.test(before), 1.5],
    [before === "", 1],
    [bracketed && !SAMPLE_SIZE.test(before), -2],
    [OF_A_WHOLE.test(after) || WITH_SHARE.test(after) || WHOLE_OF_PART.test(before), -1.5],
    [IN_EACH.test(after) || ONE_ARM.test(after), -5],
  ];
  return signs.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), verbScore(mention));
}

/** Counts in one sentence that are written alike and are close in size are the arms of a study. */
function armSums(mentions: Mention[]): (Candidate & { arms: Mention[] })[] {
  const sentences = new Set(mentions.map(({ sentence }) => sentence));
  return [...sentences].flatMap((sentence) => {
    const here = mentions.filter((mention) => mention.sentence === sentence && !IN_EACH.test(mention.after));
    const sized = here.filter(({ before }) => SAMPLE_SIZE.test(before));
    const listed = sized.length >= 2 ? sized : here;
    const [first, ...rest] = listed;
    if (!first || rest.length === 0) return [];
    const arms = rest.length >= 2 && Math.abs(first.value - sum(rest)) < 0.15 * first.value ? rest : listed;
    const sizes = arms.map(({ value }) => value);
    const nested = arms.some(
      ({ before }) => /\b(?:of(?: the| these| whom| which)?|among),? $/i.test(before) && !TOTAL.test(before),
    );
    const stages = new Set(arms.map(verbScore).filter(Boolean));
    const wholeAndPart =
      arms.length === 2 && !SAMPLE_SIZE.test(first.before) && /\([^()]*$/.test(arms[1]?.before ?? "");
    if (nested || wholeAndPart || stages.size > 1 || Math.max(...sizes) > 3.2 * Math.min(...sizes)) return [];
    const assigned = TAKEN_IN.test(first.basis);
    const score = (assigned ? 3 : 0) + (first.role === "method" || arms === sized ? 1.5 : 0) + Math.min(0, ...stages);
    return [{ value: sum(arms), basis: first.basis, score, arms }];
  });
}

/** "40 of 88 against 27 of 89": the two denominators of a comparison are its arms. */
function denominatorSums({ sentences }: StudyRecord, mentions: Mention[]): (Candidate & { arms: Mention[] })[] {
  return sentences.flatMap(({ text, role }, sentence) => {
    const [first, second, ...more] = role === "background" ? [] : [...text.matchAll(EVENTS_OF)];
    if (!first || !second) return [];
    const [a, b] = [toCount(first[2]), toCount(second[2])];
    const areArms =
      AGAINST.test(text.slice(first.index + first[0].length, second.index)) &&
      (a !== b || /\b(?:vs|versus|groups?|arms?|assigned)\b/.test(text)) &&
      toCount(first[1]) <= a &&
      toCount(second[1]) <= b &&
      more.every((pair) => [a, b].includes(toCount(pair[2]))) &&
      Math.max(a, b) <= 2.2 * Math.min(a, b);
    const arms = mentions.filter((mention) => mention.sentence === sentence && [a, b].includes(mention.value));
    // Those analysed may be fewer than those taken in, so any plain total goes first.
    return areArms ? [{ value: a + b, basis: text, score: TAKEN_IN.test(text) ? 2 : LEAST_SCORE, arms }] : [];
  });
}

const toCount = (written = ""): number => Number(written.replaceAll(",", ""));

const sum = (counts: Mention[]): number => counts.reduce((total, { value }) => total + value, 0);

/** A review's total is its largest count, if that stands beside its studies and is not one comparison's share. */
function pooledTotal(mentions: Mention[]): Reading<number> | undefined {
  const counted = mentions.filter((mention) => mention.role !== "background" && countsPeople(mention));
  const largest = counted.find(({ value }) => counted.every((other) => other.value <= value));
  if (!largest || !/\b(?:stud(?:y|ies)|trials?|rcts?|total|included|meta-analysis)\b/i.test(largest.basis))
    return undefined;
  if (/\bCI\b|confidence interval/.test(largest.basis) || /\b(?:to|least|than) $/.test(largest.before))
    return undefined;
  // "2,300 cases and 2,100 controls" gives parts and no total.
  const others = counted.filter((other) => other !== largest && other.sentence === largest.sentence);
  const addUp = Math.abs(sum(others) - largest.value) < 0.05 * largest.value && others.length > 1;
  const onlyPart = !addUp && others.some(({ value }) => value > 0.25 * largest.value);
  return onlyPart ? undefined : { value: largest.value, basis: largest.basis };
}
