import { appraiseRecord } from "../appraisal/appraise.js";
import type { Evidence } from "../domain/evidence.js";
import { stems, words } from "../text/words.js";

const SAME_TITLE = 0.75;

/** Every NCT number that a record is indexed under or carries in its text. */
export function trialNumbersIn({ citation, trialIds = [], content }: Evidence): string[] {
  const inText = `${citation.title} ${content}`.match(/\bNCT ?\d{8}\b/gi) ?? [];
  const all = [citation.nctId ?? [], trialIds, inText].flat();
  return [...new Set(all.map((number) => number.replace(" ", "").toUpperCase()))];
}

/** The trial that a record reports on. A review or a pooled analysis names trials without being one. */
function ownTrial(record: Evidence): string | undefined {
  if (record.registration) return record.citation.nctId;
  if (["systematic-review", "review"].includes(appraiseRecord(record).design)) return undefined;
  const numbers = trialNumbersIn(record);
  return numbers.length === 1 ? numbers[0] : undefined;
}

/** Titles change a little on the way from a preprint to a journal; their authors and numbers do not. */
function isPreprintOf(preprint: Evidence, paper: Evidence): boolean {
  const [registered, reported] = [ownTrial(preprint), ownTrial(paper)];
  if (registered && reported) return registered === reported;
  const [early, late] = [new Set(stems(preprint.citation.title)), new Set(stems(paper.citation.title))];
  const unshared = [...early, ...late].filter((word) => !(early.has(word) && late.has(word)));
  if (unshared.length === 0) return early.size > 3;
  const surnames = ({ citation }: Evidence): string[] =>
    words(citation.authors[0] ?? "").filter((word) => word.length > 2);
  const sameAuthor = surnames(preprint).some((name) => surnames(paper).includes(name));
  const shared = (early.size + late.size - unshared.length) / 2;
  return sameAuthor && !unshared.some((word) => /\d/.test(word)) && shared / (shared + unshared.length) >= SAME_TITLE;
}

/** A paper, its preprint and its registration are one study. Studies and their records keep the order given. */
export function groupIntoStudies(evidence: readonly Evidence[]): Evidence[][] {
  const papers = evidence.filter((record) => !record.registration && !appraiseRecord(record).preprint);
  const studies = new Map<string, Evidence[]>();
  for (const record of evidence) {
    const published = appraiseRecord(record).preprint ? papers.find((paper) => isPreprintOf(record, paper)) : undefined;
    const main = published ?? record;
    const key = ownTrial(main) ?? `record ${main.id}`;
    studies.set(key, [...(studies.get(key) ?? []), record]);
  }
  return [...studies.values()];
}
