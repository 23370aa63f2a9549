import { appraiseRecord } from "../appraisal/appraise.js";
import type { Evidence } from "../domain/evidence.js";
import { stems, words } from "../text/words.js";

const SAME_TITLE = 0.75;
const SAME_SUBJECT = 0.25;

/** Every NCT number that a record is indexed under or carries in its text. */
export function trialNumbersIn({ citation, trialIds = [], content }: Evidence): string[] {
  const inText = `${citation.title} ${content}`.match(/\bNCT ?\d{8}\b/gi) ?? [];
  const all = [citation.nctId ?? [], trialIds, inText].flat();
  return [...new Set(all.map((number) => number.replace(" ", "").toUpperCase()))];
}

/** The trial that a record reports on. A review or a pooled analysis names trials without being one. */
export function ownTrial(record: Evidence): string | undefined {
  if (record.registration) return record.citation.nctId;
  if (["systematic-review", "review"].includes(appraiseRecord(record).design)) return undefined;
  const numbers = trialNumbersIn(record);
  return numbers.length === 1 ? numbers[0] : undefined;
}

type Marks = { record: Evidence; trial?: string; title: Set<string>; surnames: string[] };

const marksOf = (record: Evidence): Marks => ({
  record,
  trial: ownTrial(record),
  title: new Set(stems(record.citation.title)),
  surnames: words(record.citation.authors[0] ?? "").filter((word) => word.length > 2),
});

/** Titles change a little on the way from a preprint to a journal; their authors and numbers do not. */
function isPreprintOf(preprint: Marks, paper: Marks): boolean {
  if (preprint.trial && paper.trial) return preprint.trial === paper.trial;
  const [early, late] = [preprint.title, paper.title];
  const sameAuthor = preprint.surnames.some((name) => paper.surnames.includes(name));
  if (!sameAuthor && early.size !== late.size) return false;
  const unshared = [...early, ...late].filter((word) => !(early.has(word) && late.has(word)));
  if (unshared.length === 0) return early.size > 3;
  const shared = (early.size + late.size - unshared.length) / 2;
  return sameAuthor && !unshared.some((word) => /\d/.test(word)) && shared / (shared + unshared.length) >= SAME_TITLE;
}

const acronymsOf = ({ citation }: Evidence): string[] =>
  [
    ...citation.title.matchAll(
      /\(([A-Z][A-Z\d -]{3,})\)(?= (?:[Tt]rial|[Ss]tudy)|:)|\b[Tt]he ([A-Z][A-Z\d-]{3,}) (?:[Tt]rial|[Ss]tudy)/g,
    ),
  ].map(([, bracketed, bare]) => bracketed ?? bare ?? "");

/** One team rarely randomises the same odd number of people twice. Round numbers are targets, and do recur. */
function isSameTrial(one: Evidence, other: Evidence): boolean {
  const [first, second] = [appraiseRecord(one), appraiseRecord(other)];
  const size = first.participants ?? 0;
  if (first.design !== "rct" || second.design !== "rct" || size !== second.participants) return false;
  if (acronymsOf(one).some((name) => acronymsOf(other).includes(name))) return true;
  if (size <= 100 || size % 10 === 0) return false;
  const team = one.citation.authors.map((author) => words(author).join(" "));
  if (other.citation.authors.some((author) => team.includes(words(author).join(" ")))) return true;
  // Large trials publish under changing names, but their exact sizes hardly ever coincide.
  const [subject, again] = [new Set(stems(one.content)), new Set(stems(other.content))];
  const shared = [...subject].filter((word) => again.has(word)).length;
  return size > 1000 && shared >= SAME_SUBJECT * Math.min(subject.size, again.size);
}

/** A paper, its preprint, its registration and later papers on the trial are one study. Studies and their records keep the order given. */
export function groupIntoStudies(evidence: readonly Evidence[]): Evidence[][] {
  const papers = evidence.filter((record) => !record.registration && !appraiseRecord(record).preprint);
  const marked = evidence.some((record) => appraiseRecord(record).preprint) ? papers.map(marksOf) : [];
  // Only papers of one size can be of one trial.
  const sizeOf = (record: Evidence): number | null => appraiseRecord(record).participants;
  const bySize = new Map<number | null, Evidence[]>();
  for (const paper of papers.filter(sizeOf)) bySize.set(sizeOf(paper), [...(bySize.get(sizeOf(paper)) ?? []), paper]);

  const studies = new Map<string, Evidence[]>();
  for (const record of evidence) {
    const preprint = appraiseRecord(record).preprint && marksOf(record);
    const main = (preprint && marked.find((paper) => isPreprintOf(preprint, paper))?.record) || record;
    const alike = ownTrial(main) ? undefined : bySize.get(sizeOf(main));
    const earlier = alike?.find((paper) => paper === main || isSameTrial(paper, main));
    const key = ownTrial(earlier ?? main) ?? `record ${(earlier ?? main).id}`;
    studies.set(key, [...(studies.get(key) ?? []), record]);
  }
  return [...studies.values()];
}
