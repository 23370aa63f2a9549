import { appraiseRecord, isPreclinical } from "../appraisal/appraise.js";
import type { Evidence } from "../domain/evidence.js";
import type { Finding } from "../domain/finding.js";
import type { Candidate, Lead } from "../domain/repurposing.js";
import type { Question } from "../judges/builtin/question.js";
import { type WeighedStudy, type Weighing, weighEvidence, weightOf } from "../judges/builtin/weigh.js";
import { aliasesIn } from "../text/terms.js";
import { testsSubject } from "../trials/relevance.js";
import { names, subjectOf } from "../trials/subject.js";
import { namesAnyOf, namesOf } from "./names.js";
import { findingsOf, quoteFrom } from "./quote.js";

export type OwnStudies = Pick<Candidate, "evidenceFor" | "evidenceAgainst" | "otherEvidence"> & {
  /** Every paper that names the drug, and every registered trial that tests it. */
  records: Evidence[];
  weighing: Weighing;
  /** How many studies in animals or cells report a benefit. */
  laboratory: number;
};

const QUOTES_PER_SIDE = 2;
const HELPS = /\b(?:ameliorat|attenuat|alleviat|improv|protect|rescu|prolong|revers|prevent)\w+/i;
const DOES_NOT = /\b(?:not?|fail\w*|neither|without|worsen\w*|exacerbat\w+|abolish\w*|blocked)\b/i;
/** A "no" about one of these does not say that the drug failed. */
const SIDE_ISSUE = /\b(?:(?:higher|lower) doses?|dose[- ]response|predict\w+|subgroups?|post[- ]hoc)\b/i;
/** What follows is what another drug was measured against. */
const YARDSTICK = /(?<!placebo )\b(?:versus|vs|compar\w+ (?:with|to))\b.*/i;
const HARM = /\b(?:adverse|side[- ]effects?|toxicit\w+|tolera\w+)\b/i;
const EFFICACY = /\b(?:primary|efficac\w+|effective\w*|benefit\w*|improve\w*|slow\w*|surviv\w+|mortality)\b/i;

const isBeside = (quote: string): boolean => SIDE_ISSUE.test(quote) || (HARM.test(quote) && !EFFICACY.test(quote));
const themed = (theme: string, findings: Finding[]): Finding[] => findings.map((each) => ({ ...each, theme }));

/** Reads the studies of one drug. A paper that names it beside the drug in its title says nothing of its effect. */
export function readOwnStudies(
  lead: Lead,
  leads: readonly Lead[],
  all: readonly Evidence[],
  question: Question,
): OwnStudies {
  const subject = subjectOf(question);
  const namesDrug = namesAnyOf(namesOf(lead));
  const namesAnyLead = namesAnyOf(leads.flatMap(namesOf));
  const records = all.filter((record) => {
    const { citation, content, registration } = record;
    const given = registration ? JSON.stringify([registration.interventions, registration.otherNames]) : "";
    return namesDrug(`${citation.title} ${content} ${given}`) && (!registration || testsSubject(record, subject));
  });
  const isAboutIt = ({ citation: { title }, registration }: Evidence): boolean =>
    Boolean(registration) || namesDrug(title) || !namesAnyLead(title);
  const isClinical = (record: Evidence): boolean => {
    if (record.registration) return true;
    const appraisal = appraiseRecord(record);
    if (isPreclinical(appraisal) || appraisal.design === "review") return false;
    if (appraisal.design === "systematic-review") return namesDrug(record.citation.title);
    return appraisal.design !== "other" || appraisal.participants !== null;
  };
  const clinical = records.filter((record) => isAboutIt(record) && isClinical(record));
  const first = weighEvidence(clinical, question);
  const isOffThePoint = ({ record, stance, quotes }: WeighedStudy): boolean => {
    const { citation, content, registration } = record;
    if (registration) return false;
    // A benefit in people who happen to have the disease, as on hot flushes in cancer, is none against the disease.
    if (stance === "yes")
      return !names(
        [...subject.condition, ...aliasesIn(content, subject.condition)],
        [citation.title, ...quotes].join("\n"),
      );
    const isYardstick = namesDrug(citation.title) && !namesDrug(citation.title.replace(YARDSTICK, ""));
    return stance === "no" && (isYardstick || (quotes.length > 0 && quotes.every(isBeside)));
  };
  const beside = first.studies.filter(isOffThePoint);
  const kept = clinical.filter((record) => !beside.some((study) => study.records.includes(record)));
  const weighing = beside.length > 0 ? weighEvidence(kept, question) : first;

  const heaviest = weighing.studies.toSorted((a, b) => weightOf(b.appraisal) - weightOf(a.appraisal));
  const quoted = (takes: (study: WeighedStudy) => boolean, most = QUOTES_PER_SIDE): Finding[] =>
    heaviest
      .filter(takes)
      .flatMap(
        ({ record, quotes }) =>
          quoteFrom(
            record,
            quotes.toSorted((a, b) => +isBeside(a) - +isBeside(b)),
          ) ?? [],
      )
      .slice(0, most);
  const laboratory = records
    .filter((record) => !record.registration && isPreclinical(appraiseRecord(record)))
    .filter(({ citation: { title }, content }) => namesDrug(title) && names(subject.condition, `${title}\n${content}`))
    .flatMap((record) => quoteFrom(record, findingsOf(record).filter(namesDrug)) ?? []);
  return {
    records,
    weighing,
    laboratory: laboratory.filter(({ text }) => HELPS.test(text) && !DOES_NOT.test(text)).length,
    evidenceFor: themed(
      `For ${lead.name}`,
      quoted(({ stance }) => stance === "yes"),
    ),
    evidenceAgainst: themed(
      `Against ${lead.name}`,
      quoted(({ stance }) => stance === "no"),
    ),
    otherEvidence: [
      ...themed(
        "Inconclusive",
        quoted(({ stance }) => stance === "uncertain", 1),
      ),
      ...themed(
        "Markers only",
        quoted(({ excluded, record }) => excluded === "surrogate" && namesDrug(record.citation.title), 1),
      ),
      ...themed("Animals or cells", laboratory.slice(0, QUOTES_PER_SIDE)),
    ],
  };
}
