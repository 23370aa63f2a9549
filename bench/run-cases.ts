// Made-up questions for the speed benchmarks, each with its papers and registered trials.
import { measure } from "../test/support/posted-results.js";
import { nct, study } from "../test/support/registered-trials.js";
import type { PaperRow } from "../test/support/stand-in-papers.js";

/**
 * What became of a registered trial: a paper that gives its number or only its name, results in the registry, or nothing.
 * An obscure paper words the disease otherwise, so that only the trial's number finds it.
 */
export type Fate =
  "published" | "published-and-posted" | "published-obscurely" | "named" | "posted" | "unreported" | "running";

export type Case = {
  name: string;
  question: string;
  papers: PaperRow[];
  trials: ReturnType<typeof study>[];
  /** The rounds of search that the case is there to measure. */
  rounds: number;
};

const BENEFIT = "Is sumatriptan effective for acute migraine?";
const OUTCOME = "Does sumatriptan relieve headache in adults with acute migraine?";
const SYLLABLES = ["bal", "cor", "dun", "fex", "gol", "jas", "kev", "lum", "mip", "vor"];

/** A word of its own for each number, so that no two records read as copies of one. */
function wordFor(number: number): string {
  const word = [...`${number}`.padStart(3, "0")].map((digit) => SYLLABLES[Number(digit)]).join("");
  return word[0].toUpperCase() + word.slice(1);
}

const armSize = (number: number): number => 150 + 7 * number;
const acronymOf = (number: number): string => wordFor(number).toUpperCase();

function paper(number: number, title: string, sections: string[], type: string): PaperRow {
  return {
    pmid: `${90_000_000 + number}`,
    doi: `10.5555/made-up.${number}`,
    title,
    abstract: sections.join("\n"),
    year: 2016 + (number % 8),
    journal: "Journal of Made-up Trials",
    authors: [`${wordFor(number)} A`, `${wordFor(number + 5000)} B`],
    publication_types: [type],
  };
}

function trialReport(number: number, { works = true, fate }: { works?: boolean; fate?: Fate }): PaperRow {
  const size = armSize(number);
  const [treated, control] = [works ? 0.55 + (number % 7) / 100 : 0.31, 0.3].map((share) => Math.round(size * share));
  const isNumbered = fate?.startsWith("published");
  const place = fate === "named" ? `(${acronymOf(number)})` : `in ${wordFor(number)}`;
  const sections = [
    "BACKGROUND: Migraine is a common cause of disability, and many attacks respond poorly to simple analgesics.",
    `METHODS: In this double-blind trial, we randomly assigned ${2 * size} adults with acute migraine to sumatriptan (n=${size}) or placebo (n=${size}). The primary outcome was headache relief at two hours.`,
    `RESULTS: Headache relief at two hours occurred in ${treated} of ${size} patients in the sumatriptan group and ${control} of ${size} in the placebo group (${works ? "P<0.001" : "P=0.81"}). Dizziness occurred in ${9 + (number % 5)} of ${size} patients with sumatriptan and 6 of ${size} with placebo. No serious adverse event was seen.`,
    `CONCLUSIONS: Sumatriptan ${works ? "was more effective than placebo" : "was no better than placebo"} for acute migraine.${isNumbered ? ` (ClinicalTrials.gov number, ${nct(number)}.)` : ""}`,
  ];
  const title = `Sumatriptan for acute migraine ${place}: a randomized controlled trial`;
  const worded = (text: string): string =>
    fate === "published-obscurely" ? text.replace(/migraine/gi, "hemicrania") : text;
  return {
    ...paper(number, worded(title), sections.map(worded), "Randomized Controlled Trial"),
    trialIds: isNumbered ? [nct(number)] : [],
  };
}

const review = (number: number): PaperRow =>
  paper(
    number,
    `Sumatriptan for acute migraine in ${wordFor(number)}: a systematic review and meta-analysis`,
    [
      "METHODS: We searched MEDLINE and Embase for randomized trials of sumatriptan in adults with acute migraine.",
      "RESULTS: We included 12 trials with 3,400 patients. Sumatriptan increased headache relief at two hours (RR 1.9, 95% CI 1.7 to 2.1).",
      "CONCLUSIONS: Sumatriptan is effective for acute migraine.",
    ],
    "Systematic Review",
  );

const cohort = (number: number): PaperRow =>
  paper(
    number,
    `Use of sumatriptan for acute migraine in ${wordFor(number)}: a cohort study`,
    [
      `METHODS: We followed a cohort of ${900 + number} adults with acute migraine for two years.`,
      "RESULTS: Sumatriptan was prescribed to 41% of them, more often to women than to men.",
      "CONCLUSIONS: Prescribing of sumatriptan varies widely.",
    ],
    "Observational Study",
  );

/** No search for the question finds it. */
const EARLIER_WORK = paper(
  0,
  "Serotonin receptors of the cranial arteries in the dog",
  ["METHODS: We studied isolated arteries from 12 dogs.", "RESULTS: Serotonin agonists constricted them."],
  "Journal Article",
);

function registration(fate: Fate, number: number): ReturnType<typeof study> {
  const size = armSize(number);
  const relief = measure("Number of Participants With Headache Relief at 2 Hours", [
    ["Placebo", Math.round(size * 0.3), size],
    ["Sumatriptan", Math.round(size * (0.55 + (number % 7) / 100)), size],
  ]);
  return study(number, {
    title: `Sumatriptan in Migraine in ${wordFor(number)}`,
    enrolled: [2 * size, "ACTUAL"],
    investigator: `Ann ${wordFor(number)}, MD`,
    acronym: acronymOf(number),
    // Registrations cite earlier work, which is fetched in case it is their report.
    references: { [`${EARLIER_WORK.pmid}`]: "BACKGROUND" },
    ...(fate === "running" && { status: "RECRUITING", ended: ["2099-01", "ESTIMATED"] }),
    ...(fate.endsWith("posted") && {
      hasResults: true,
      resultsSection: { outcomeMeasuresModule: { outcomeMeasures: [relief] } },
    }),
  });
}

/** The trials with their papers, then a review, a cohort study and unregistered trials in turn, up to `count` papers. */
function literature(fates: Fate[], count: number): Pick<Case, "papers" | "trials"> {
  const papers = fates.flatMap((fate, at) => (/published|named/.test(fate) ? trialReport(at + 1, { fate }) : []));
  const others = [review, cohort, ...Array(4).fill((number: number) => trialReport(number, {}))];
  for (let at = 0; papers.length < count; at++) papers.push(others[at % others.length](fates.length + 1 + at));
  return { papers: [...papers, EARLIER_WORK], trials: fates.map((fate, at) => registration(fate, at + 1)) };
}

const MIXED: Fate[] = ["published", "published-and-posted", "named", "posted", "unreported"];

/** Five trials for every sixty papers. */
export const literatureOfSize = (count: number): Pick<Case, "papers" | "trials"> =>
  literature(
    Array(Math.ceil(count / 60))
      .fill(MIXED)
      .flat(),
    count,
  );

export const CASES: Case[] = [
  { name: "mixed", question: BENEFIT, rounds: 1, ...literature(MIXED, 10) },
  { name: "published", question: BENEFIT, rounds: 1, ...literature(Array(5).fill("published"), 10) },
  {
    name: "unreported",
    question: BENEFIT,
    rounds: 1,
    ...literature(["unreported", "unreported", "unreported", "posted", "running"], 10),
  },
  { name: "obscure", question: BENEFIT, rounds: 1, ...literature(["published-obscurely", ...MIXED.slice(1)], 10) },
  { name: "sixty-papers", question: BENEFIT, rounds: 1, ...literature(MIXED, 60) },
  { name: "outcome", question: OUTCOME, rounds: 1, ...literature(MIXED, 10) },
  {
    name: "two-rounds",
    question: BENEFIT,
    rounds: 2,
    papers: [
      trialReport(1, { fate: "published" }),
      trialReport(6, { works: false }),
      ...Array.from({ length: 8 }, (_, at) => cohort(7 + at)),
      EARLIER_WORK,
    ],
    trials: literature(["published", "unreported", "unreported", "unreported", "running"], 0).trials,
  },
];
