import type { StudyInput } from "../../domain/analysis.js";
import type { Figures, ReportedRatio } from "../../domain/figures.js";
import type { LeftOut, PoolInput } from "../../domain/pool.js";
import type { Question } from "../../judges/builtin/question.js";
import { timesIn } from "../extract/time-point.js";
import { distinct, labelOf } from "./labels.js";
import { sharePatients } from "./overlap.js";
import { type Reading, type ReadTrial, sizeOf } from "./readings.js";

/** What is pooled: event counts, or one kind of ratio as the trials report it. */
export type Kind = "counts" | ReportedRatio["measure"];
export type Selection = { kind: Kind; inputs: PoolInput[]; leftOut: LeftOut[] };

const YEAR = 365;
const MEASURE_NAMES = { HR: "a hazard ratio", OR: "an odds ratio", RR: "a risk ratio" };
const ADJUSTED = {
  cluster: /\b(?:adjust|account|allow)\w* for (?:\w+ ){0,2}cluster|\bcluster[- ]adjusted/i,
  crossover: /\b(?:paired|within[- ](?:patient|person|participant|subject)) (?:analys|comparison|odds|risk)/i,
};

/** Day 28 goes with day 30, but not with day 14 or 60. Long trials differ more in their follow-up. */
function areNear(one: number, other: number): boolean {
  const [early, late] = [Math.min(one, other), Math.max(one, other)];
  return early >= YEAR ? late < 2 * early : late <= 1.5 * early;
}

function rowOf({ counts, ratio }: Figures, kind: Kind, label: string): StudyInput | undefined {
  if (kind === "counts") return counts && { label, ...counts };
  return ratio?.measure === kind ? { label, estimate: ratio.value, ciLow: ratio.low, ciHigh: ratio.high } : undefined;
}

function usable({ readings, design }: ReadTrial, kind: Kind): Reading[] {
  return readings.filter(
    ({ figures, record }) =>
      rowOf(figures, kind, "") &&
      (!design || (kind !== "counts" && ADJUSTED[design].test(record.content) && !figures.derived)),
  );
}

/** The question's own time point, or else the span that holds most trials, and then most patients. */
function chooseTime(options: readonly Reading[][], question: Question): (reading: Reading) => boolean {
  const fitting =
    (holds: (days: number) => boolean) =>
    ({ figures: { timePoint } }: Reading): boolean =>
      !timePoint || holds(timePoint.days);
  const asked = timesIn(question.text)[0]?.days;
  if (asked !== undefined) return fitting((days) => areNear(days, asked));
  const starts = new Set(options.flat().flatMap(({ figures }) => figures.timePoint?.days ?? []));
  const spans = [...starts].map((start) => {
    const fits = fitting((days) => days >= start && areNear(days, start));
    const held = options.flatMap((readings) => readings.find(fits) ?? []);
    return { fits, trials: held.length, people: held.reduce((sum, each) => sum + (sizeOf(each) ?? 0), 0) };
  });
  return spans.sort((a, b) => b.trials - a.trials || b.people - a.people)[0]?.fits ?? (() => true);
}

function whyUnusable(trial: ReadTrial, kind: Kind): string {
  const [offered] = usable(trial, kind);
  if (offered) return `measured at another time (${offered.figures.timePoint?.text})`;
  if (trial.design) return `a ${trial.design} trial, with no figures here that allow for its design`;
  const figures = trial.readings[0]?.figures;
  if (!figures) return "no figures for this outcome could be read";
  return figures.ratio && !figures.counts ? `gives only ${MEASURE_NAMES[figures.ratio.measure]}` : "gives only counts";
}

/** One row for each trial that fits, the largest first, and a reason for each that does not. */
export function selectRows(trials: readonly ReadTrial[], kind: Kind, question: Question): Selection {
  const fits = chooseTime(
    trials.map((trial) => usable(trial, kind)),
    question,
  );
  const candidates = trials
    .map((trial) => {
      const reading = usable(trial, kind).find(fits);
      const shown = reading ?? trial.readings[0];
      const record = shown?.record ?? trial.reports[0] ?? trial.study.record;
      return { trial, reading, record, participants: (shown && sizeOf(shown)) ?? trial.study.appraisal.participants };
    })
    .sort((a, b) => (b.participants ?? 0) - (a.participants ?? 0) || a.record.id.localeCompare(b.record.id));
  const labels = distinct(candidates.map(({ record }) => labelOf(record)));

  const selection: Selection = { kind, inputs: [], leftOut: [] };
  const taken: (Reading & { label: string })[] = [];
  for (const [at, { trial, reading, record, participants }] of candidates.entries()) {
    const label = labels[at] ?? "";
    const row = reading && rowOf(reading.figures, kind, label);
    const twin = reading && taken.find((other) => sharePatients(other, reading));
    if (row && !twin) {
      const { counts: _counts, ratio: _ratio, ...source } = reading.figures;
      selection.inputs.push({ row, participants, ...source });
      taken.push({ ...reading, label });
    } else {
      const barred = trial.barred ?? (twin && `shares its patients or its control arm with ${twin.label}`);
      const reason = barred ?? whyUnusable(trial, kind);
      selection.leftOut.push({ evidenceId: record.id, label, participants, reason, eligible: !barred });
    }
  }
  return selection;
}
