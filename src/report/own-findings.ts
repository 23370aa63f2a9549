import { readSentences } from "../appraisal/sections.js";
import type { Finding, Stance } from "../domain/report.js";
import { focusOn, NAMED, unitsOf } from "../judges/builtin/focus.js";
import type { Question } from "../judges/builtin/question.js";
import type { Exclusion } from "../judges/builtin/read-study.js";
import { dissentingReviews, type WeighedStudy, type Weighing, weightOf } from "../judges/builtin/weigh.js";
import { coverage } from "../text/terms.js";
import { checkFinding } from "./check-finding.js";
import { type Theme, themeOf } from "./themes.js";

const PER_STANCE = 5;
const PER_THEME = 4;
const CONTEXT_FINDINGS = 2;
const DISSENTING_REVIEWS = 3;
const MARKERS = "Markers, which do not answer the question";

/** A study that found no difference but could have missed one is shown as inconclusive, not as against. */
export function shownStance({ stance, imprecise }: WeighedStudy): Stance | undefined {
  return imprecise ? "uncertain" : stance;
}

/** The first of the sentences that passes the checks, as a claim that quotes itself. */
export function quote({ record }: Pick<WeighedStudy, "record">, sentences: readonly string[]): Finding | undefined {
  for (const text of sentences) {
    const checked = checkFinding({ text, support: [{ evidenceId: record.id, quote: text }] }, [record]);
    if ("claim" in checked) return checked.claim;
  }
  return undefined;
}

function takeUpTo<Item>(most: number, items: readonly Item[], groupOf: (item: Item) => unknown): Item[] {
  return items.filter(
    (item, at) => items.slice(0, at).filter((other) => groupOf(other) === groupOf(item)).length < most,
  );
}

/** The heaviest studies on each side, each in its clearest sentence. */
function findingsByStance(weighing: Weighing): Finding[] {
  const { studies } = weighing;
  const heaviest = takeUpTo(
    PER_STANCE,
    studies.filter(({ weight, setAside }) => weight > 0 || setAside === "in-review"),
    shownStance,
  );
  const shown = [...heaviest, ...dissentingReviews(weighing).slice(0, DISSENTING_REVIEWS)];
  const sided = shown.flatMap((study) => {
    // An inconclusive result is shown with its interval, where the paper gives one.
    const withInterval = study.imprecise ? study.quotes.filter((text) => /\bCI\b|confidence interval/.test(text)) : [];
    const finding = quote(study, [...withInterval, ...study.quotes]);
    return finding ? [{ ...finding, stance: shownStance(study) }] : [];
  });
  const context = (kind: Exclusion, theme: string): Finding[] =>
    studies
      .filter(({ excluded }) => excluded === kind)
      .flatMap((study) => quote(study, study.quotes) ?? [])
      .slice(0, CONTEXT_FINDINGS)
      .map((finding) => ({ ...finding, theme }));
  return [...sided, ...context("surrogate", MARKERS), ...context("preclinical", "Mechanism")];
}

const wantedTheme = ({ asks }: Question): Theme | undefined => (asks === "harm" ? "Harms" : undefined);

/** Each study's results and conclusions that name the subject, those closest to the question first. */
function sentencesOnTopic({ record }: WeighedStudy, asked: Question): string[] {
  const { intervention, condition, outcome } = focusOn(record, asked).question;
  const subject = intervention.length > 0 ? intervention : condition;
  const wanted = wantedTheme(asked);
  return readSentences(record)
    .filter(
      ({ role, text }) => (role === "result" || role === "conclusion") && coverage(subject, unitsOf(text)) >= NAMED,
    )
    .filter(({ text }) => !wanted || themeOf(text, record, wanted) === wanted)
    .map(({ text, role }) => {
      const specific = Number(themeOf(text, record) !== "Other findings");
      // "Well tolerated" tells less about a harm than how often it happened.
      const telling = wanted ? 2 * Number(/\d ?%/.test(text)) : Number(role === "conclusion");
      return { text, score: (wanted ? 1 : 2) * coverage(outcome, unitsOf(text)) + telling + specific };
    })
    .sort((a, b) => b.score - a.score)
    .map(({ text }) => text);
}

function findingsByTheme(studies: readonly WeighedStudy[], question: Question): Finding[] {
  const findings = studies
    .filter(({ excluded }) => !excluded)
    .sort((a, b) => weightOf(b.appraisal) - weightOf(a.appraisal))
    .flatMap((study) => {
      const finding = quote(study, study.record.registration ? study.quotes : sentencesOnTopic(study, question));
      return finding ? [{ ...finding, theme: themeOf(finding.text, study.record, wantedTheme(question)) }] : [];
    });
  const themes = new Set(findings.map(({ theme }) => theme));
  const specific = themes.size > 1 ? findings.filter(({ theme }) => theme !== "Other findings") : findings;
  return takeUpTo(themes.size > 1 ? PER_THEME : 2 * PER_THEME, specific, ({ theme }) => theme);
}

/** Findings with no model: the studies' own sentences, through the same checks as a model's. */
export function ownFindings(weighing: Weighing, question: Question): Finding[] {
  return question.kind === "open" ? findingsByTheme(weighing.studies, question) : findingsByStance(weighing);
}
