import { paper } from "./evidence.js";

export const QUESTION = "Does velostatin reduce mortality in sepsis?";
export const HELPS = "Velostatin reduced mortality.";
export const FAILS = "Velostatin did not reduce mortality.";

type Details = { year?: number; who?: string; how?: string; author?: string; title?: string };

const cited = (id: string, { year, author = `Author${id}` }: Details) => ({
  authors: [`${author} A`],
  ...(year && { date: String(year) }),
});

/** Made-up studies of a made-up drug. */
export const trial = (id: string, size: number, finding: string, details: Details = {}, extra = {}) =>
  paper(
    id,
    details.title ?? `Velostatin in ${details.who ?? "patients"} with sepsis: randomised trial ${id}`,
    `METHODS: In this ${details.how ?? "double-blind"} trial we randomly assigned ${size} ${details.who ?? "patients"} with sepsis to velostatin or placebo.\nRESULTS: ${finding}`,
    { citation: cited(id, details), ...extra },
  );

export const review = (id: string, size: number, finding: string, details: Details = {}) =>
  paper(
    id,
    `Velostatin for sepsis: a systematic review and meta-analysis (${id})`,
    `METHODS: We searched MEDLINE for ${details.how ?? "randomised trials"} of velostatin in sepsis.\nRESULTS: We included 12 studies with ${size} patients. ${finding}`,
    { citation: cited(id, details) },
  );

export const cohort = (id: string, size: number, finding: string) =>
  paper(
    id,
    `Velostatin in sepsis: retrospective cohort study ${id}`,
    `METHODS: This retrospective cohort study included ${size} patients with sepsis, with and without velostatin.\nRESULTS: ${finding}`,
  );

export const withRatio = (value: number, low: number, high: number) =>
  `Mortality was ${high < 1 ? "lower" : low > 1 ? "higher" : "not significantly different"} with velostatin than with placebo (RR ${value}, 95% CI ${low} to ${high}).`;
