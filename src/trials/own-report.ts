import { appraiseRecord } from "../appraisal/appraise.js";
import { readSentences } from "../appraisal/sections.js";
import { abstractOf, type Evidence, yearOf } from "../domain/evidence.js";
import type { Design } from "../domain/report.js";
import type { Registration } from "../domain/trial.js";
import type { TrialPaper } from "../domain/trial-check.js";
import { trialNumbersIn } from "../evidence/studies.js";
import { isInactiveControl } from "../text/controls.js";
import { acronymTest, authorsOf, investigatorTest } from "./clues.js";
import { endDateOf, enrolledNobody, hasEnded } from "./due.js";
import { names, type Subject } from "./subject.js";

export type Trial = Evidence & { registration: Registration; citation: { nctId: string } };
export type Match = { paper: Evidence; matchedBy: TrialPaper["matchedBy"] };
type Candidate = { paper: Evidence; numbers: string[]; authors: string[][] };
type Clues = { numbers: string[]; byAcronym: boolean; byInvestigator: boolean };

export const isTrial = (record: Evidence): record is Trial => Boolean(record.registration && record.citation.nctId);

const NEVER_A_REPORT: readonly Design[] = ["systematic-review", "review", "protocol", "animal", "in-vitro"];
const BEFORE_RESULTS =
  /\bbaseline (?:\w+ ){0,2}(?:characteristics|data|demographics)(?: (?:of|in|from)\b|\W*$)|\b(?:study|trial) design\b|\bdesign (?:and \w+ )?of (?:an?|the)\b|\brecruitment (?:strateg|challeng)/i;
const LATER_ANALYSIS =
  /\b(?:post[- ]?hoc|secondary|exploratory|subgroup|pooled|ancillary) (?:\w+ )?(?:analys[ie]s|study)|\bsub-?(?:study|analysis)\b/i;
const STILL_TO_COME =
  /\b(?:ongoing|under ?way|upcoming|forthcoming|awaited|(?:is|are) (?:now |currently )?(?:planned|recruiting|being \w+ed)|will)\b/i;
const FUTURE = /\bwill\b/;
const REGISTERED = /\b(?:regist(?:ered|ration)|this (?:\w+ )?(?:trial|study))\b/i;
const STRENGTH: readonly Match["matchedBy"][] = ["number", "reference", "acronym", "investigator"];

/** The papers that report each trial's results, the likeliest main report first. */
export function matchReports(
  trials: readonly Trial[],
  papers: readonly Evidence[],
  subject: Subject,
): Map<Trial, Match[]> {
  const candidates = papers
    .filter(({ registration }) => !registration)
    .map((paper) => ({ paper, numbers: trialNumbersIn(paper), authors: authorsOf(paper) }));
  const matched = trials.map((trial) => ({ trial, matches: ownReports(trial, candidates, subject) }));
  const gap = ({ registration }: Trial, paper: Evidence): number =>
    Math.abs((registration.enrollment ?? 0) - (appraiseRecord(paper).participants ?? 0));
  // One investigator runs several trials alike, and a paper is the report of the one that it fits best.
  const fitsAnother = (trial: Trial, paper: Evidence): boolean =>
    matched.some((other) =>
      other.matches.some(
        (match) =>
          match.paper === paper && (match.matchedBy !== "investigator" || gap(other.trial, paper) < gap(trial, paper)),
      ),
    );
  return new Map(
    matched.map(({ trial, matches }) => [
      trial,
      matches.filter(({ paper, matchedBy }) => matchedBy !== "investigator" || !fitsAnother(trial, paper)),
    ]),
  );
}

function ownReports(trial: Trial, candidates: readonly Candidate[], subject: Subject): Match[] {
  const [hasAcronym, hasInvestigator] = [acronymTest(trial), investigatorTest(trial.registration)];
  const rank = ({ paper, matchedBy }: Match): number =>
    Number(paper.retracted) * 40 +
    Number(!isMainReport(paper)) * 20 +
    Number(compareSize(paper, trial.registration) !== "same") * 10 +
    STRENGTH.indexOf(matchedBy);
  return candidates
    .flatMap(({ paper, numbers, authors }) => {
      const clues = { numbers, byAcronym: hasAcronym(paper), byInvestigator: hasInvestigator(authors) };
      const matchedBy = linkOf(paper, clues, trial, subject);
      return matchedBy ? [{ paper, matchedBy }] : [];
    })
    .sort((a, b) => rank(a) - rank(b) || (yearOf(a.paper) ?? 0) - (yearOf(b.paper) ?? 0));
}

export function isMainReport(paper: Evidence): boolean {
  return !paper.retracted && !appraiseRecord(paper).preprint && !LATER_ANALYSIS.test(paper.citation.title);
}

function linkOf(
  paper: Evidence,
  { numbers, byAcronym, byInvestigator }: Clues,
  trial: Trial,
  subject: Subject,
): Match["matchedBy"] | undefined {
  const { registration, citation } = trial;
  const listedAs = registration.references?.filter(({ pmid }) => pmid === paper.citation.pmid).map(({ type }) => type);
  if (numbers.includes(citation.nctId)) {
    const isAboutIt = !citesInPassing(paper, citation.nctId) || compareSize(paper, registration) === "same";
    return isAboutIt && couldReport(paper, registration) ? "number" : undefined;
  }
  if (numbers.length > 0 || enrolledNobody(registration)) return undefined;

  if (!(listedAs?.length || byAcronym || byInvestigator) || !couldReport(paper, registration)) return undefined;
  // The registry derives these from the number in PubMed's record, which another source's copy may lack.
  if (listedAs?.includes("DERIVED")) return "reference";
  if (!fitsWithoutNumber(paper, registration, subject)) return undefined;
  const size = compareSize(paper, registration);
  const signs = [size === "same", byAcronym, byInvestigator].filter(Boolean).length - Number(size === "different");
  // Sponsors file other people's papers under "RESULT" too, and their own under "BACKGROUND".
  if (listedAs?.length && signs >= (listedAs.includes("RESULT") ? 0 : 1) + Number(size === "different")) {
    return "reference";
  }
  if (subject.condition.length > 0 && !names([...subject.condition, ...registration.conditions], textOf(paper))) {
    return undefined;
  }
  if (byAcronym && signs >= 1) return "acronym";
  return byInvestigator && size === "same" ? "investigator" : undefined;
}

const textOf = (paper: Evidence): string => `${paper.citation.title}\n${abstractOf(paper)}`;
const yearIn = (date: string | undefined): number => Number.parseInt(date ?? "", 10) || 0;

/** A review, a protocol, a comment or a paper from before the trial began holds none of its results. */
function couldReport(paper: Evidence, { startDate, allocation }: Registration): boolean {
  const { design, basis } = appraiseRecord(paper);
  if (NEVER_A_REPORT.includes(design) || (design === "other" && basis.design)) return false;
  if (BEFORE_RESULTS.test(paper.citation.title) && !/\bresults?\b/i.test(paper.citation.title)) return false;
  if (allocation === "RANDOMIZED" && (design === "observational" || design === "case-report")) return false;
  if ((yearOf(paper) ?? Number.POSITIVE_INFINITY) < yearIn(startDate)) return false;
  const sentences = readSentences(paper);
  if (sentences.length === 0) return design !== "other";
  // A protocol that does not call itself one still has a discussion, of what the trial will show.
  const findings = sentences.some(({ text }) => FUTURE.test(text)) ? ["result"] : ["result", "conclusion"];
  return sentences.some(({ role, text }) => findings.includes(role) && !FUTURE.test(text));
}

/** "A larger trial is under way (NCT…)", or an earlier trial named in the background. */
function citesInPassing(paper: Evidence, nctId: string): boolean {
  const naming = readSentences(paper).filter(({ text }) => text.includes(nctId.slice(3)));
  const hasAnother = trialNumbersIn(paper).length > 1;
  return (
    naming.length > 0 &&
    naming.every(
      ({ text, role }) => !REGISTERED.test(text) && (STILL_TO_COME.test(text) || (role === "background" && hasAnother)),
    )
  );
}

/** With no number to go by, the paper must be of the same kind of trial, of the same treatment, and late enough. */
function fitsWithoutNumber(paper: Evidence, registration: Registration, subject: Subject): boolean {
  const { design } = appraiseRecord(paper);
  const isRandomised = registration.allocation && registration.allocation === "RANDOMIZED";
  const designs: Design[] =
    isRandomised === undefined ? ["rct", "non-randomized"] : [isRandomised ? "rct" : "non-randomized"];
  const treatments = [
    ...subject.intervention,
    ...registration.interventions.filter((name) => !isInactiveControl(name)),
  ];
  // A planned date says little of when a trial really ended.
  const earliest = yearIn(endDateOf(registration)) - Number(registration.primaryCompletionType !== "ACTUAL");
  return (
    hasEnded(registration) &&
    [...designs, "other"].includes(design) &&
    (yearOf(paper) ?? earliest) >= earliest &&
    names(treatments, textOf(paper))
  );
}

/** Papers often count those analysed, who are a few fewer than those enrolled. */
function compareSize(paper: Evidence, { enrollment, enrollmentType }: Registration): "same" | "different" | "unknown" {
  if (!enrollment) return "unknown";
  const { participants } = appraiseRecord(paper);
  const ratio = participants ? participants / enrollment : undefined;
  const counted = new RegExp(
    `(?<![\\d.])${enrollment} (?:\\S+ ){0,2}(?:patients|participants|subjects|adults|children|women|men)\\b`,
  );
  if ((ratio && ratio >= 0.9 && ratio <= 1.05) || counted.test(textOf(paper).replace(/(?<=\d),(?=\d{3})/g, ""))) {
    return "same";
  }
  const least = enrollmentType === "ESTIMATED" ? 0 : 0.6;
  return ratio && (ratio < least || ratio > 1.4) ? "different" : "unknown";
}
