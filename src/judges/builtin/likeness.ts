import type { Evidence } from "../../domain/evidence.js";
import { givenIn } from "./cast.js";
import { passagesOf } from "./focus.js";
import type { Focus } from "./question.js";

/** How a study that answers differs from what was asked. */
export type Unlike = "population" | "co-intervention" | "time" | "wording";

const NARROWER =
  /\b(?:child(?:ren|hood)?|pa?ediatric|infants?|neonat\w+|newborns?|preterm|adolescents?|pregnan\w+|(?:haemo|hemo)?dialysis|transplant\w*|healthy volunteers)\b/i;
const SUBSET = /\b(?:sub-?groups?|subset|post[- ]hoc|secondary analys[ie]s)\b/i;
const COMBINED_AFTER = /^[^,;:]{0,12}?(?: plus | ?\+ ?|\/| (?:in )?combin\w+ with )/i;
const COMBINED_BEFORE = /(?: plus | ?\+ ?|\/| combin\w+ (?:with|of) (?:\S+ and )?)$/i;
const DAYS: Record<string, number> = { h: 1 / 24, d: 1, w: 7, m: 30, y: 365 };
const TIME_POINT =
  /\b(?:at|after|by|within|over) (\d+(?:\.\d+)?)[- ]?(h|hours?|days?|weeks?|months?|years?)\b|\b(\d+)-(h|hour|day|week|month|year)\b(?!-old)|\b(?:at|by) (day|week|month|year) (\d+)/gi;

function daysIn(text: string): number[] {
  return [...text.matchAll(TIME_POINT)].map((match) => {
    const [amount, unit = ""] = [match[1] ?? match[3] ?? match[6], match[2] ?? match[4] ?? match[5]];
    return Number(amount) * (DAYS[unit.charAt(0).toLowerCase()] ?? 1);
  });
}

/** Whether a text gives time points, and none within a factor of two of the question's. */
export function isAtAnotherTime(text: string, question: string): boolean {
  const [[wanted], given] = [daysIn(question), daysIn(text)];
  return wanted !== undefined && given.length > 0 && given.every((days) => days < wanted / 2 || days > wanted * 2);
}

/** The intervention is only ever named as half of a pair, of which the comparator got neither. */
function isCombined(record: Evidence, { cast, names }: Focus): boolean {
  const [title] = passagesOf(record);
  const mentions = title && cast.rivals.size > 0 ? givenIn(names.intervention, title) : [];
  const isPaired = mentions.every(
    ({ start, end }) =>
      COMBINED_AFTER.test(title?.text.slice(end) ?? "") || COMBINED_BEFORE.test(title?.text.slice(0, start) ?? ""),
  );
  return (
    mentions.length > 0 &&
    isPaired &&
    !/\balone\b|\bplus placebo|\bplacebo plus|factorial/i.test(`${title?.text} ${record.content}`)
  );
}

export function howUnlike(record: Evidence, focus: Focus, finding: string): Unlike | undefined {
  const { title } = record.citation;
  const { text } = focus.question;
  if (isCombined(record, focus)) return "co-intervention";
  if (isAtAnotherTime(finding, text)) return "time";
  return (NARROWER.test(title) && !NARROWER.test(text)) || SUBSET.test(title) ? "population" : undefined;
}
