import { appraiseRecord } from "../../appraisal/appraise.js";
import type { Evidence } from "../../domain/evidence.js";
import type { PostedGroup, PostedOutcome, PostedRow } from "../../domain/posted-results.js";
import type { Stance } from "../../domain/report.js";
import { findMentions, type Name, tokenise } from "../../text/mentions.js";
import { focusOn } from "./focus.js";
import { howUnlike, isAtAnotherTime } from "./likeness.js";
import { type Arms, pickArms } from "./posted-arms.js";
import { type Comparison, compareArms, shareOf } from "./posted-figures.js";
import { bearingOf, valenceOfPosted, WHOLE_NAME } from "./posted-meaning.js";
import { invert } from "./precision.js";
import type { Focus, Question } from "./question.js";
import type { RecordReading } from "./read-study.js";
import { outcomeValence, toStance } from "./stance.js";
import { isSurrogate } from "./surrogates.js";

type Table = { outcome: PostedOutcome; row: PostedRow; arms: Arms<PostedGroup> };
type Result = Table & Comparison & { stance: Stance };

/** Below a paper's plain statement, since no reviewer has seen these figures. */
const CLARITY = 0.8;
const TIME_POINT = /^(?:(?:change )?at )?(?:(?:day|week|month|year) \d+|\d+ (?:day|week|month|year)s?)$/i;
const SAFETY = /\b(?:adverse|side effects?|safety|tolerab\w+|toxicit\w+|(?:TE|S)?AEs?)\b/i;

/** A registration lists what it tests and in whom, though its summary may name neither. */
function isListedFor({ registration }: Evidence, { names }: Focus): boolean {
  const lists = (wanted: readonly Name[], items: readonly string[] = []): boolean =>
    items.some((item) => findMentions(wanted, tokenise(item), WHOLE_NAME).length > 0);
  return lists(names.intervention, registration?.interventions) && lists(names.condition, registration?.conditions);
}

/** The row that stands for the whole outcome: the only one, "Yes", or the last time point that fits the question. */
function mainRow({ rows, partial }: PostedOutcome, question: string): PostedRow | undefined {
  if (!partial && rows.every(({ label = "" }) => TIME_POINT.test(label))) {
    return rows.findLast(({ label }) => !isAtAnotherTime(`at ${label}`, question)) ?? rows.at(-1);
  }
  return rows.find(({ label }) => (label ? /^yes$/i.test(label) : rows.length === 1));
}

function readTable(table: Table, focus: Focus): Result[] {
  const { outcome, arms } = table;
  const { question } = focus;
  const isEvent = shareOf(outcome, arms.intervention) !== undefined;
  const isNamed = question.outcome.length > 0;
  if (!isNamed && (question.asks !== "benefit" || outcome.type !== "PRIMARY" || SAFETY.test(outcome.title))) return [];
  // With no outcome asked, the judge's ratios count bad events.
  const bearing = isNamed ? bearingOf(outcome, isEvent, focus) : -valenceOfPosted(outcome, isEvent);
  const valence = isNamed ? outcomeValence(question) : -1;
  const needsValence = question.kind !== "direction" && ["benefit", "harm", "safety"].includes(question.asks);
  const compared = compareArms(outcome, arms);
  if (!compared || bearing === 0 || (needsValence && valence === 0)) return [];
  const side = compared.side * bearing;
  const stance = toStance({ change: side === 0 ? "none" : side > 0 ? "up" : "down", valence }, question);
  const ratio = compared.ratio && (bearing > 0 ? compared.ratio : invert(compared.ratio));
  return stance ? [{ ...table, ...compared, stance, ratio }] : [];
}

function preferring<Item>(items: Item[], isBetter: (item: Item) => boolean): Item[] {
  return items.some(isBetter) ? items.filter(isBetter) : items;
}

/** Reads posted results from their figures; see docs/reference/trials.md. */
export function readRegistration(record: Evidence, asked: Question): RecordReading {
  const appraisal = appraiseRecord(record);
  const unread = { record, appraisal, isNull: false, clarity: 1, quotes: [] };
  const focus = focusOn(record, asked);
  if (!focus.onTopic && !isListedFor(record, focus)) return { ...unread, excluded: "off-topic" };
  const outcomes = record.registration?.results?.outcomes.filter(({ type }) => type !== "POST_HOC") ?? [];
  if (outcomes.length === 0) return { ...unread, excluded: "no-results" };

  const rows = outcomes.flatMap((outcome) => {
    const row = mainRow(outcome, asked.text);
    return row ? { outcome, row } : [];
  });
  if (asked.kind === "open") {
    const quotes = rows.filter(({ outcome }) => outcome.type === "PRIMARY").map(({ row }) => row.line);
    return quotes.length > 0 ? { ...unread, quotes } : { ...unread, excluded: "other-outcome" };
  }
  const tables = rows.flatMap((each) => {
    const arms = pickArms(each.row.groups, focus.question, appraisal.participants ?? undefined);
    return arms ? { ...each, arms } : [];
  });
  if (rows.length > 0 && tables.length === 0) return { ...unread, excluded: "other-comparator" };

  const isMarker = ({ outcome }: Table): boolean => asked.outcome.length === 0 && isSurrogate(outcome.title, asked);
  const results = [
    (result: Result) => !isMarker(result),
    ({ row }: Result) => !isAtAnotherTime(row.line, asked.text),
    ({ outcome }: Result) => outcome.type === "PRIMARY",
  ].reduce(
    preferring,
    tables.flatMap((table) => readTable(table, focus)),
  );
  const [first] = results;
  if (!first) return { ...unread, excluded: "other-outcome" };
  const quotes = results.map(({ row }) => row.line);
  if (isMarker(first)) return { ...unread, quotes, excluded: "surrogate" };
  const read = { ...unread, clarity: CLARITY, quotes, unlike: howUnlike(record, focus, first.row.line) };
  if (results.some(({ side, stance }) => stance !== first.stance || !side !== !first.side)) {
    // The result that found less is shown first, so that an inconclusive trial is not quoted at its best.
    const cautious = results.toSorted((a, b) => Math.abs(a.side) - Math.abs(b.side));
    return { ...read, stance: "uncertain", quotes: cautious.map(({ row }) => row.line) };
  }
  const { stance, side, estimate, ratio, row } = first;
  return { ...read, stance, isNull: side === 0, estimate, ratio, estimateQuote: (estimate ?? ratio) && row.line };
}
