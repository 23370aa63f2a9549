import { appraiseRecord } from "../../appraisal/appraise.js";
import type { Evidence } from "../../domain/evidence.js";
import type { Figures } from "../../domain/figures.js";
import type { PostedGroup, PostedOutcome, PostedRow } from "../../domain/posted-results.js";
import { pickArms } from "../../judges/builtin/posted-arms.js";
import { compareArms, shareOf } from "../../judges/builtin/posted-figures.js";
import { bearingOf } from "../../judges/builtin/posted-meaning.js";
import type { Focus } from "../../judges/builtin/question.js";
import type { OutcomeReader } from "./outcome.js";
import { agrees, countsOf } from "./reading.js";
import { TIME, timesIn } from "./time-point.js";
import { type Resolved, resolve } from "./values.js";

const location = "Posted results";
const ESTIMATED = /kaplan|\bestimat|\bprobabilit|\bcumulative|\bsurvival\b/i;

function resolvePosted(outcome: PostedOutcome, group: PostedGroup): Resolved | undefined {
  const share = shareOf(outcome, group);
  const { size, value } = group;
  if (share === undefined || !size) return undefined;
  if (outcome.kind === "COUNT_OF_PARTICIPANTS" || !/percent|proportion|%/i.test(`${outcome.unit}`))
    return resolve({ events: value, size }, []);
  // A share with an interval of its own is often an estimate, and no count.
  if (group.lower !== undefined || ESTIMATED.test(outcome.title)) return undefined;
  return resolve({ percent: String(Number((100 * share).toPrecision(10))), size }, []);
}

const isWhole = ({ label }: PostedRow, { rows }: PostedOutcome): boolean =>
  label ? /^(?:yes|(?:at |by |through )?)$/i.test(label.replace(TIME, "")) : rows.length === 1;

/** The posted outcome that the question names or, for deaths, the table of adverse events. */
export function readPosted(record: Evidence, focus: Focus, reader: OutcomeReader): Figures | undefined {
  const results = record.registration?.results;
  if (!results) return undefined;
  const enrolled = appraiseRecord(record).participants ?? undefined;
  const base = { evidenceId: record.id, origin: "registry" as const };
  const named = results.outcomes.filter(
    (each) => each.type !== "POST_HOC" && bearingOf(each, true, focus) === 1 && !reader.isAside(each.title),
  );
  const found = named.flatMap((outcome) =>
    outcome.rows.flatMap((row) => {
      const arms = isWhole(row, outcome) ? pickArms(row.groups, focus.question, enrolled) : undefined;
      const when = [row.label, outcome.title, outcome.timeFrame]
        .map((text) => timesIn(text ?? "").at(-1))
        .find(Boolean);
      if (!arms || !reader.isInTime(when)) return [];
      const read = countsOf(resolvePosted(outcome, arms.intervention), resolvePosted(outcome, arms.comparator), [
        { text: row.line, location },
      ]);
      const isShare = shareOf(outcome, arms.intervention) !== undefined;
      const { measure, value = 0, low = 0, high = 0 } = (isShare && compareArms(outcome, arms)?.estimate) || {};
      const posted = measure && measure !== "difference" ? { measure, value, low, high } : undefined;
      const analysis = outcome.analyses.find((each) => each.value === value && each.lower === low);
      const ratio = posted && analysis && (!read.counts || agrees(posted, read.counts)) ? posted : undefined;
      if (!read.counts && !ratio) return [];
      const quotes = ratio && analysis ? [...read.quotes, { text: analysis.line, location }] : read.quotes;
      const figures = {
        ...base,
        ...read,
        quotes,
        ratio,
        outcome: outcome.title,
        timePoint: when,
        comparator: arms.comparator.title,
      };
      return { figures, isPrimary: outcome.type === "PRIMARY" };
    }),
  );
  const primary = found.filter(({ isPrimary }) => isPrimary);
  const [latest, next] = (primary.length > 0 ? primary : found)
    .map(({ figures }) => figures)
    .sort((a, b) => (b.timePoint?.days ?? 0) - (a.timePoint?.days ?? 0));
  if (latest) return next && next.timePoint?.days === latest.timePoint?.days ? undefined : latest;

  const timePoint = timesIn(results.adverseEventTimeFrame ?? "").at(-1);
  const TOTALS = { deaths: "All-cause mortality", serious: "Serious adverse events", other: undefined };
  for (const { kind, term, groups, line } of results.adverseEvents) {
    const outcome = term ? undefined : TOTALS[kind];
    const arms =
      outcome && reader.inRow(outcome, "", "") && reader.isInTime(timePoint)
        ? pickArms(groups, focus.question, enrolled)
        : undefined;
    if (!outcome || !arms) continue;
    const [treated, control] = [arms.intervention, arms.comparator].map(({ affected, atRisk }) =>
      resolve({ events: affected, size: atRisk }, []),
    );
    const read = countsOf(treated, control, [{ text: line, location }]);
    if (read.counts) return { ...base, ...read, outcome, timePoint, comparator: arms.comparator.title };
  }
  return undefined;
}
