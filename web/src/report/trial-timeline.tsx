import type { ReactNode } from "react";
import { trialUrl } from "../../../src/domain/evidence.js";
import type { Fate, TimelineTrial } from "../../../src/report/page/timeline.js";
import { formatCount } from "../../../src/text/phrases.js";
import { OutsideLink } from "./inlines.js";

const FATES: Record<Fate, string> = {
  missing: "No results found",
  stopped: "Stopped early",
  running: "Still running",
  "not-due": "Results not yet due",
  "not-checked": "Not checked",
  reported: "Reported",
};
const MOST_PER_FATE = 10;
const MOST_TICKS = 5;

function inYears(date: string): number {
  const [year = 0, month = 1] = date.split("-").map(Number);
  return year + (month - 1) / 12;
}

const datesOf = ({ start, end }: TimelineTrial): number[] =>
  [start, end].flatMap((date) => (date ? inYears(date) : [])).filter(Number.isFinite);

function axisFor(trials: readonly TimelineTrial[]): { ticks: number[]; percent(year: number): number } {
  const dates = trials.flatMap(datesOf);
  const first = Math.floor(Math.min(...dates));
  const years = Math.floor(Math.max(...dates)) + 1 - first;
  const step = Math.ceil(years / (MOST_TICKS - 1));
  const steps = Math.ceil(years / step);
  return {
    ticks: dates.length > 0 ? Array.from({ length: steps + 1 }, (_, at) => first + at * step) : [],
    percent: (year) => (100 * (year - first)) / (steps * step),
  };
}

function describeDates({ start, end }: TimelineTrial): string {
  if (start && end) return `${start.slice(0, 7)} to ${end.slice(0, 7)}`;
  if (start) return `start given as ${start.slice(0, 7)}`;
  return end ? `end given as ${end.slice(0, 7)}` : "no dates registered";
}

/** Lists of text with a bar drawn beside each entry, so a screen reader gets all that the eye does. */
export function TrialTimeline({ trials }: { trials: readonly TimelineTrial[] }): ReactNode {
  const groups = Object.entries(FATES).flatMap(([fate, title]) => {
    const all = trials.filter((trial) => trial.fate === fate);
    const shown = all
      .toSorted((a, b) => (b.enrollment ?? 0) - (a.enrollment ?? 0))
      .slice(0, MOST_PER_FATE)
      .sort((a, b) => (a.start ?? "").localeCompare(b.start ?? ""));
    return all.length > 0 ? [{ fate, title, count: all.length, shown }] : [];
  });
  const { ticks, percent } = axisFor(groups.flatMap(({ shown }) => shown));

  function renderTrial(trial: TimelineTrial): ReactNode {
    const { nctId, title, enrollment, planned } = trial;
    const dates = datesOf(trial).map(percent);
    const [from, to] = [Math.min(...dates), Math.max(...dates)];
    return (
      <li key={nctId} className="timeline-row" title={`${title} (${describeDates(trial)})`}>
        <OutsideLink to={trialUrl(nctId)}>{nctId}</OutsideLink>
        <span className="track">
          <span className={dates.length > 0 ? "visually-hidden" : undefined}> {describeDates(trial)}, </span>
          {dates.length > 0 && <span className="bar" style={{ left: `${from}%`, width: `${to - from}%` }} />}
        </span>
        <span className="numeric">
          {enrollment === undefined ? "not given" : formatCount(enrollment)}
          <span className="visually-hidden"> patients</span>
          {enrollment !== undefined && planned && " planned"}
        </span>
      </li>
    );
  }

  return (
    <figure className="timeline">
      <div className="timeline-row timeline-axis" aria-hidden="true">
        <span>Trial</span>
        <span className="track">
          {ticks.map((year) => (
            <span key={year} style={{ left: `${percent(year)}%` }}>
              {year}
            </span>
          ))}
        </span>
        <span className="numeric">Patients</span>
      </div>
      {groups.map(({ fate, title, count, shown }) => (
        <div key={fate} className={`fate ${fate}`}>
          <p>
            <strong>{title}</strong> ({count > shown.length ? `the ${shown.length} largest of ` : ""}
            {formatCount(count)})
          </p>
          <ul aria-label={title}>{shown.map(renderTrial)}</ul>
        </div>
      ))}
      <figcaption>
        <strong>Registered trials by their fate.</strong> A bar runs from a trial's start to its primary completion,
        actual or planned. A dot is a trial with one date only.
      </figcaption>
    </figure>
  );
}
