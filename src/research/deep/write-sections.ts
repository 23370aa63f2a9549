import { appraiseRecord } from "../../appraisal/appraise.js";
import type { Understanding } from "../../domain/concepts.js";
import type { DeepReport, DeepRun, Section, SubQuestion, Topic } from "../../domain/deep.js";
import type { Finding, RejectedClaim } from "../../domain/finding.js";
import type { Model } from "../../domain/model.js";
import type { Report } from "../../domain/report.js";
import type { Run } from "../../domain/run.js";
import type { Fallback } from "../../models/first-answer.js";
import { draftFindings } from "../../report/draft.js";
import type { Theme } from "../../report/themes.js";
import type { RunContext } from "../context.js";
import { type Written, writeReport } from "../write-report.js";
import { type Candidate, candidatesFor, memberFindings, quoteCandidates } from "./section-findings.js";

const PER_SECTION = 5;
const PER_MEMBER = 3;
const RECORDS_FOR_A_DRAFT = 8;
/** A draft and its repair, with their replies. */
const TOKENS_FOR_A_DRAFT = 8000;
const CALLS_FOR_A_DRAFT = 2;
const MOST_PROMPT_TOKENS = 5000;

const THEME_OF: Record<Topic, Theme | "Populations"> = {
  benefit: "Effects",
  harms: "Harms",
  mechanism: "Mechanism",
  populations: "Populations",
  dose: "Dose and delivery",
};
const CAUTIONS: Partial<Record<SubQuestion["topic"], string>> = {
  harms: "This is no full list of harms: trials are often too small and too short to show rare or late ones.",
  mechanism: "A mechanism does not show that a treatment helps people.",
  populations: "A difference between subgroups is often chance, unless it was planned and tested.",
  dose: "These are doses that were studied, and no advice on dosing.",
};
const NOTHING: Record<SubQuestion["searched"], string> = {
  yes: "No finding on this was picked out of the records read, which does not show that none exists.",
  partly: "No finding on this was picked out of the records read, and some of its searches failed.",
  no: "No search on this was completed, and no finding on it was picked out of the other records.",
};
const UNAPPRAISED = "A paper with no design beside its name could not be appraised, and may be only a comment.";
const PARTLY_SEARCHED = "Not all of its searches were completed.";
const LIMIT =
  "The answer and its certainty are for the main question alone. Each other section rests on one round of searches, and shows a choice of findings that is not rated.";

/** The main question's report, and then a section for each sub-question. A sentence is quoted in one place only. */
export async function writeSections(
  run: Run & DeepRun,
  understanding: Understanding,
  context: RunContext,
): Promise<Written> {
  const written = await writeReport(run, understanding, context);
  const subQuestions = run.subQuestions ?? [];
  const themes: unknown[] = subQuestions.map(({ topic }) => topic !== "member" && THEME_OF[topic]);
  // An open question's quotes on a section's theme give way to the section's stricter choice.
  const givesWay = understanding.kind === "open" && written.report.writer === "builtin";
  const mainClaims = written.report.claims.filter(({ theme }) => !givesWay || !themes.includes(theme));
  const claims = [...mainClaims];
  const rejectedClaims = [...written.report.rejectedClaims];
  const fallbacks: Fallback[] = [];
  const writers = new Set<string>();
  const quotesOf = ({ support }: Finding): string[] => support.map(({ quote }) => quote);
  const inTables = [...written.report.harms, ...written.report.outcomes].flatMap(({ source }) => source?.quote ?? []);
  const isFresh = (text: string): boolean =>
    ![...inTables, ...claims.flatMap(quotesOf)].some((shown) => shown.includes(text) || text.includes(shown));
  const isNew = (finding: Finding): boolean => quotesOf(finding).every(isFresh);
  const addNew = (findings: readonly Finding[], most: number): number[] => {
    const start = claims.length;
    for (const finding of findings) if (claims.length - start < most && isNew(finding)) claims.push(finding);
    return [...claims.keys()].slice(start);
  };

  async function onTopic(topic: Topic, subQuestion: SubQuestion): Promise<Pick<Section, "claims" | "seeAlso">> {
    const theme = THEME_OF[topic];
    const moved = [...mainClaims.entries()].flatMap(([at, claim]) => (claim.theme === theme ? [at] : []));
    const candidates = candidatesFor(topic, subQuestion, run.evidence);
    const draft = await draftSection(subQuestion, candidates, context);
    rejectedClaims.push(...draft.rejectedClaims);
    fallbacks.push(...draft.fallbacks);
    const drafted = draft.claims.filter(isNew);
    if (draft.writer && drafted.length > 0) writers.add(draft.writer);
    const findings = drafted.length > 0 ? drafted : quoteCandidates(candidates, isFresh, PER_SECTION);
    const earlier = candidates.filter(({ sentences }) => !sentences.every(isFresh)).map(({ record }) => record.id);
    const own = [
      ...moved,
      ...addNew(
        findings.map((finding) => ({ ...finding, theme })),
        PER_SECTION - moved.length,
      ),
    ];
    return { claims: own, seeAlso: own.length > 0 ? [] : earlier };
  }

  function onMember(subQuestion: SubQuestion): Pick<Section, "claims" | "seeAlso"> {
    const findings = memberFindings(subQuestion, run.evidence, run.request.importantEffect);
    const earlier = findings
      .filter((each) => !isNew(each))
      .flatMap(({ support }) => support.map(({ evidenceId }) => evidenceId));
    return { claims: addNew(findings, PER_MEMBER), seeAlso: [...new Set(earlier)] };
  }

  const sections: Section[] = [];
  // One after another: what is left of the budget decides each prompt, and must be the same in a replay.
  for (const subQuestion of subQuestions) {
    const { topic, title, question, searched } = subQuestion;
    const found = topic === "member" ? onMember(subQuestion) : await onTopic(topic, subQuestion);
    const isEmpty = found.claims.length + found.seeAlso.length === 0;
    const cited = found.claims.flatMap((at) => claims[at]?.support ?? []).map(({ evidenceId }) => evidenceId);
    const isUnappraised = run.evidence.some(
      (record) => cited.includes(record.id) && appraiseRecord(record).design === "other",
    );
    const cautions = [CAUTIONS[topic], isUnappraised && UNAPPRAISED, searched !== "yes" && PARTLY_SEARCHED];
    const note = isEmpty ? NOTHING[searched] : cautions.filter(Boolean).join(" ") || undefined;
    sections.push({ topic, title, question, ...found, note });
  }

  const worded = [...writers]
    .filter((name) => name !== written.report.writer)
    .map((name) => `${name} worded some sections' findings, which code checked.`);
  const limits = [LIMIT, ...worded, ...written.report.limits];
  const report: Report & DeepReport = { ...written.report, claims, rejectedClaims, limits, sections };
  const unused = fallbacks.map(({ from, reason }) => `${from} could not be used to write a section. ${reason}`);
  return { ...written, report, warnings: [...written.warnings, ...unused] };
}

type SectionDraft = { claims: Finding[]; rejectedClaims: RejectedClaim[]; writer?: string; fallbacks: Fallback[] };

/** A model's checked claims, of which only those that quote a sentence on the topic are kept. */
async function draftSection(
  { question, understanding }: SubQuestion,
  candidates: readonly Candidate[],
  { models, budget, signal }: RunContext,
): Promise<SectionDraft> {
  const shown = candidates.slice(0, RECORDS_FOR_A_DRAFT);
  const canPay = budget.tokensLeft() >= TOKENS_FOR_A_DRAFT && budget.modelCallsLeft() >= CALLS_FOR_A_DRAFT;
  const affordable = canPay ? models.map(withShortPrompts) : [];
  const brief = { question, understanding, answer: null, evidence: shown.map(({ record }) => record) };
  const draft = await draftFindings(brief, affordable, { signal });
  const onTopic = shown.flatMap(({ sentences }) => sentences);
  const claims = draft.claims.filter(({ support }) =>
    support.some(({ quote }) => onTopic.some((text) => quote.includes(text))),
  );
  return { ...draft, claims };
}

const withShortPrompts = (model: Model): Model => ({
  name: model.name,
  get promptTokens() {
    return Math.min(model.promptTokens, MOST_PROMPT_TOKENS);
  },
  generate: (request, options) => model.generate(request, options),
});
