import { appraiseRecord } from "../../appraisal/appraise.js";
import type { Changes, Estimate, TrialChange } from "../../domain/changes.js";
import type { Report } from "../../domain/report.js";
import type { Run } from "../../domain/run.js";
import { DESIGN_NAMES } from "../../judges/builtin/describe.js";
import { formatValue, MEASURE_NAMES } from "../../stats/wording.js";
import { countOf, formatCount } from "../../text/phrases.js";
import { type Block, bullets, type Inline, type Line, paragraph } from "../document.js";
import { certaintyName } from "./certainty.js";
import { linkToTrial, References } from "./references.js";
import { shortName } from "./short-name.js";

const MOST_NAMED = 5;

/** One kind of change. */
type Change = { label: string; line: Line };

/** What stands before the answer in a new version. */
export function layOutChanges(run: Run, references: References): Block[] {
  const { previousId, changes, request } = run;
  if (!previousId) return [];
  if (!changes) {
    const note = " It may lack the earlier version's studies, so that version still stands.";
    return [paragraph({ strong: "This update did not finish." }, note)];
  }
  const since = `since ${changes.since.slice(0, 10)}`;
  const news = listChanges(run, references);
  const gaps = changes.unchecked.map((gap): Change => ({ label: "Not checked", line: [gap] }));
  if (news.length + gaps.length === 0)
    return [paragraph({ strong: "Nothing changed" }, `${request.offline ? " in the library" : ""} ${since}.`)];
  const opening =
    news.length > 0 ? `What changed ${since}` : `This update is incomplete. What could be checked is the same ${since}`;
  return [
    paragraph({ strong: `${opening}:` }),
    ...bullets([...news, ...gaps].map(({ label, line }) => [{ strong: `${label}:` }, " ", ...line])),
  ];
}

/** The same as plain lines, without the references' numbers. */
export function changesAsText(run: Run): string[] {
  const textOf = (inline: Inline): string =>
    typeof inline === "string" ? inline : "strong" in inline ? inline.strong : "link" in inline ? inline.text : "";
  return layOutChanges(run, new References(run.evidence))
    .flatMap((block) => (block.type === "list" ? block.items : block.type === "paragraph" ? [block] : []))
    .map(({ line }) =>
      line
        .map(textOf)
        .join("")
        .replace(/ (?=[;.](?: |$))/g, ""),
    );
}

/** The conclusions first, and then their causes. Empty if nothing changed. */
function listChanges({ report, changes, assessment }: Run, references: References): Change[] {
  if (!report || !changes) return [];
  const causes = [
    ...describeNotices(changes, references),
    ...describeAdded(changes, report, references),
    ...describeTrials(changes.trials, report, references),
    ...naming("Preprints now published", changes.published, ({ evidenceId }) => cited(evidenceId, references)),
    ...naming("Removed from the library", changes.removed, ({ title }) => [`“${title}”`]),
  ];
  const conclusions = [...describeConclusions(changes, report), ...describeCandidates(changes, report)];
  if (causes.length === 0 && conclusions.every(({ isSame }) => isSame)) return [];
  const { judgeWas } = changes;
  const why = judgeWas
    ? `${assessment?.judge} weighed this version, and ${judgeWas} the earlier one.`
    : causes.length === 0 && "No study is new or retracted. The same records were revised, or were read differently.";
  return [...conclusions, ...causes, ...(why ? [{ label: "Note", line: [why] }] : [])];
}

type Conclusion = Change & { isSame?: boolean };

function describeConclusions({ answerWas, certaintyWas, pooledWas }: Changes, report: Report): Conclusion[] {
  const compare = (label: string, ...[was, now]: (string | null | undefined)[]): Conclusion[] => {
    if (!was && !now) return [];
    const isSame = was === now;
    return [{ label, isSame, line: [isSame ? `still ${now}.` : `was ${was ?? "none"}, now ${now ?? "none"}.`] }];
  };
  const pools = [pooledWas, report.analyses[0]];
  const namesOutcome = pools.every(Boolean) && pools[0]?.outcome !== pools[1]?.outcome;
  return [
    ...compare("Answer", ...[answerWas, report.answer].map((answer) => answer && `“${answer.replace("-", " ")}”`)),
    ...compare("Certainty", ...[certaintyWas, report.certainty].map((level) => level && certaintyName(level))),
    ...compare("Pooled estimate", ...pools.map((pool) => pool && describePool(pool, namesOutcome))),
  ];
}

function describePool(pool: Estimate, namesOutcome: boolean): string {
  const [estimate, low, high] = [pool.estimate, pool.ciLow, pool.ciHigh].map((value) => formatValue(value, pool));
  const details = [`95% CI ${low} to ${high}`, countOf(pool.k, "trial"), pool.role === "exploratory" && "exploratory"];
  const outcome = namesOutcome ? ` for ${pool.outcome}` : "";
  return `${MEASURE_NAMES[pool.measure]} ${estimate}${outcome} (${details.filter(Boolean).join("; ")})`;
}

function describeCandidates({ candidates = [], leaderWas }: Changes, report: Report): Conclusion[] {
  const leader = report.candidates?.[0]?.drug ?? "none";
  const fresh = candidates.filter(({ outcomeWas }) => !outcomeWas);
  const moved = candidates.flatMap(({ drug, outcome, outcomeWas }) =>
    outcomeWas ? [`${drug} was “${outcomeWas.replace("-", " ")}”, now “${outcome.replace("-", " ")}”`] : [],
  );
  return [
    ...(leaderWas ? [{ label: "Ranked first", line: [`was ${leaderWas}, now ${leader}.`] }] : []),
    ...naming("Candidates' results", moved, (text) => [text], moved.length),
    ...naming("New candidates", fresh, ({ drug }) => [drug]),
  ];
}

/** The first few items in one line, and the number of the rest. Only those that are shown get a reference. */
function naming<Item>(label: string, items: readonly Item[], name: (item: Item) => Line, most = MOST_NAMED): Change[] {
  const named = items.slice(0, most).flatMap((item, at): Line => [...(at > 0 ? ["; "] : []), ...name(item)]);
  const rest = items.length > most ? `; and ${formatCount(items.length - most)} more.` : ".";
  return items.length > 0 ? [{ label: `${label} (${formatCount(items.length)})`, line: [...named, rest] }] : [];
}

function cited(id: string, references: References, detail = ""): Line {
  const record = references.find(id);
  return [`${(record.registration && record.citation.nctId) || shortName(record)}${detail} `, references.cite(id)];
}

function describeNotices({ retracted, concerns }: Changes, references: References): Change[] {
  const name = (id: string): Line => cited(id, references);
  return [
    ...naming("Newly retracted", retracted, name, retracted.length),
    ...naming("New expressions of concern", concerns, name, concerns.length),
  ];
}

function describeAdded({ added }: Changes, report: Report, references: References): Change[] {
  const quoted = report.claims.flatMap(({ support }) => support.map(({ evidenceId }) => evidenceId));
  const counted = report.studies.flatMap((study) => (study.counted ? study.evidenceIds : []));
  const papers = added.filter((id) => !references.find(id).registration);
  const used = [...new Set([...counted, ...quoted])].filter((id) => papers.includes(id));
  const trials = added.filter((id) =>
    report.trials.some(({ nctId }) => !papers.includes(id) && nctId === references.find(id).citation.nctId),
  );
  const others = added.filter((id) => !used.includes(id) && !trials.includes(id));
  const withDesign = (id: string): Line => {
    const { design, participants } = appraiseRecord(references.find(id));
    const details = [
      design !== "other" && DESIGN_NAMES[design][0],
      participants && countOf(participants, "participant"),
    ];
    return cited(id, references, details.map((detail) => (detail ? `, ${detail}` : "")).join(""));
  };
  const withReason = (id: string): Line => {
    const note = report.studies.find(({ evidenceIds }) => evidenceIds.includes(id))?.note;
    return cited(id, references, note ? `, ${note}` : "");
  };
  return [
    ...naming("New studies", used, withDesign),
    ...naming("New in the trial registry", trials, (id) => cited(id, references)),
    ...naming("New records that do not count", others, withReason, 3),
  ];
}

function describeTrials(trials: readonly TrialChange[], report: Report, references: References): Change[] {
  const spell = (status: string): string => status.toLowerCase().replaceAll("_", " ");
  const describe = ({ nctId, status, statusWas, results, resultsWas, reported }: TrialChange): Line => {
    const { paper, paperRetracted } = report.trials.find((row) => row.nctId === nctId) ?? {};
    const isInferred = paper?.matchedBy === "acronym" || paper?.matchedBy === "investigator";
    const news = [
      status !== statusWas && `was ${spell(statusWas)}, now ${spell(status)}`,
      reported === "posted" && "results posted in the registry",
      reported === "published" && (isInferred ? "a likely paper was found" : "a paper was found"),
      resultsWas === "published" &&
        results !== "published" &&
        `its paper ${paperRetracted ? "was retracted" : "is gone"}`,
      results === "none-found" && resultsWas !== "none-found" && "overdue, with no results found",
    ];
    return [
      linkToTrial(nctId),
      `, ${news.filter(Boolean).join(", ")}`,
      ...(reported === "published" && paper && !paper.leftOut ? [" ", references.cite(paper.evidenceId)] : []),
    ];
  };
  const reported = trials.filter((trial) => trial.reported);
  const others = trials.filter((trial) => !trial.reported);
  return [
    ...naming("Trials that have reported", reported, describe, 2 * MOST_NAMED),
    ...naming("Trials that changed state", others, describe),
  ];
}
