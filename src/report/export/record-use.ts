import type { Evidence } from "../../domain/evidence.js";
import type { Fetched } from "../../domain/fetched.js";
import type { Report, StudyRow } from "../../domain/report.js";
import type { TrialRow } from "../../domain/trial-report.js";
import { isWebPage } from "../../domain/web-page.js";

export type RecordUse = { used: boolean; reasons: string[] };
type Citing = { isCited: boolean; isQuoted: boolean };

const RESULTS: Record<TrialRow["results"], string> = {
  published: "results published",
  posted: "results posted in the registry",
  "none-found": "no results found",
  "not-due": "results not due",
  "not-checked": "results not looked for",
};

export const SET_ASIDE: Record<Fetched["setAside"][number]["reason"], string> = {
  excluded: "Excluded by you",
  "too-old": "Published before the first year that you set",
  "not-read": "Set aside before the studies were weighed, as off the topic or past a limit on how many are read",
};

const present = (...reasons: (string | false | undefined)[]): string[] =>
  reasons.filter((reason) => typeof reason === "string");

export const studyOf = (id: string, report: Report | null): StudyRow | undefined =>
  report?.studies.find(({ evidenceIds }) => evidenceIds.includes(id));

/** What the report made of a record. It is used if the answer, a quote or the count of registered trials rests on it. */
export function useOf(record: Evidence, report: Report | null, { isCited, isQuoted }: Citing): RecordUse {
  if (record.retracted) return { used: false, reasons: ["Retracted"] };
  if (isWebPage(record)) return { used: false, reasons: ["A web page, which is a lead and never evidence"] };
  if (!report) return { used: false, reasons: ["The run has no report"] };

  const { id } = record;
  const study = studyOf(id, report);
  const isMain = study?.evidenceIds[0] === id;
  const isCounted = isMain && study.counted;
  const trial = record.registration && report.trials.find(({ nctId }) => nctId === record.citation.nctId);
  const reported = report.trials.find(({ paper }) => paper?.evidenceId === id);
  const drugs = report.candidates?.filter(({ evidenceIds }) => evidenceIds.includes(id)).map(({ drug }) => drug) ?? [];
  const pools = report.analyses.filter(({ inputs }) => inputs.some(({ evidenceId }) => evidenceId === id));
  const leftOut = [...report.analyses.flatMap((pool) => pool.leftOut), ...(report.unpooled?.leftOut ?? [])];

  const uses = present(
    isCounted && (report.answer === null ? "On the topic, and read for the report" : "Counted in the answer"),
    ...pools.map(({ outcome, role }) => `Pooled for ${outcome}${role === "exploratory" ? " (exploratory)" : ""}`),
    isQuoted && "Quoted in the report",
    drugs.length > 0 && `Evidence on ${drugs.join(", ")}`,
    trial && `Among the registered trials: ${RESULTS[trial.results]}`,
    reported && `Taken for the published report of ${reported.nctId}`,
    !study && isCited && !isQuoted && "Cited in the report",
  );
  const cautions = present(
    study && !isMain && `The same study as ${study.evidenceIds[0]}${study.counted ? ", which is counted once" : ""}`,
    study && !study.counted && `Not counted in the answer${study.note ? `: ${study.note}` : ""}`,
    ...leftOut.map(({ evidenceId, reason }) => evidenceId === id && `Not pooled: ${reason}`),
  );
  const reasons = [...new Set([...uses, ...cautions])];
  const unused = report.candidates ? "Not taken as evidence on any candidate drug" : "Not among the studies weighed";
  return { used: uses.length > 0, reasons: reasons.length > 0 ? reasons : [unused] };
}
