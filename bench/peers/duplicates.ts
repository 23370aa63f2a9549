import { basename, join } from "node:path";
import { LABELLED_SETS, readSet, type Score, scoreGroups } from "../dedupe-sets.js";
import { check, note } from "../figures.js";
import { describeTiming, runProduct, scratchFolder, type Timing, whole } from "../jobs.js";
import { runPeer } from "./environment.js";

const LEAST_SPEED_UP = 5;
// "Like accuracy": within this much of the peer's sensitivity, and of its false merges for each record.
const SENSITIVITY_MARGIN = 0.01;
const FALSE_MERGE_MARGIN = 0.001;

type Run = Timing & { groups: string[][] };
type Total = Timing & Score;

const sum = (totals: Total[]): Total => {
  const of = (field: keyof Total): number => totals.reduce((total, each) => total + each[field], 0);
  return {
    ms: of("ms"),
    cpuMs: of("cpuMs"),
    duplicates: of("duplicates"),
    found: of("found"),
    falseMerges: of("falseMerges"),
  };
};
const sensitivity = ({ found, duplicates }: Score): number => found / duplicates;
const accuracy = (score: Score): string =>
  `sensitivity ${sensitivity(score).toFixed(3)}, false merges ${score.falseMerges}`;

export function compareDuplicates(): void {
  console.log("Duplicates, beside bib-dedupe: read a CSV file, match, and merge. Doubtful pairs stay apart.");
  const file = join(scratchFolder(), "set.csv");
  const sets = LABELLED_SETS.map((path) => {
    const rows = readSet(path, file);
    const runs = [runProduct<Run>("dedupe", { file }), runPeer<Run>("dedupe", { file })];
    const [ours, theirs] = runs.map((run): Total => ({ ...run, ...scoreGroups(rows, run.groups) }));
    note(`${basename(path)}, ${whole(rows.length)} records`);
    note(`  DeepCritical: ${describeTiming(ours)}, ${accuracy(ours)}`);
    note(`  bib-dedupe:   ${describeTiming(theirs)}, ${accuracy(theirs)}`);
    return { ours, theirs, records: rows.length };
  });
  const [ours, theirs] = [sum(sets.map((set) => set.ours)), sum(sets.map((set) => set.theirs))];
  const records = sets.reduce((total, set) => total + set.records, 0);
  check(
    theirs.ms / ours.ms >= LEAST_SPEED_UP,
    `duplicates: ${(theirs.ms / ours.ms).toFixed(1)} times as fast over all sets (at least ${LEAST_SPEED_UP}); ` +
      `${(theirs.cpuMs / ours.cpuMs).toFixed(1)} by CPU time`,
  );
  check(
    sensitivity(ours) >= sensitivity(theirs) - SENSITIVITY_MARGIN &&
      ours.falseMerges <= theirs.falseMerges + FALSE_MERGE_MARGIN * records,
    `duplicates: ${accuracy(ours)}; bib-dedupe has ${accuracy(theirs)}`,
  );
}
