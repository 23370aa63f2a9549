import type { Understanding } from "../domain/concepts.js";
import { type SubQuestion, type Topic, TopicSchema } from "../domain/deep.js";
import type { Model, ModelCallOptions } from "../domain/model.js";
import { type Fallback, firstAnswer } from "../models/first-answer.js";
import { buildSubQuestionsRequest } from "../prompts/sub-questions.js";
import { isDrugName } from "../text/drug-names.js";
import { capitalise } from "../text/phrases.js";
import { classNamed } from "./drug-classes.js";
import { isSearchable } from "./model-planner.js";
import { isTheme, openingSearches, type PlannedSearch } from "./plan-searches.js";
import { isTreatment } from "./synonyms.js";
import { isPopulation, THEMES } from "./wording.js";

const MOST_MODEL_TERMS = 4;
const TERMS: Record<Topic, string[]> = {
  benefit: THEMES.benefit.split(" or "),
  harms: THEMES.harms.split(" or "),
  mechanism: THEMES.mechanism.split(" or "),
  populations: ["subgroup", "older adults", "children", "pregnancy", "sex differences"],
  dose: ["dose-response", "dose-ranging", "dosing", "high-dose", "low-dose"],
};
const WORDING: Record<Topic, (subject: string) => string> = {
  benefit: (subject) => `What are the benefits of ${subject}?`,
  harms: (subject) => `What are the harms of ${subject}?`,
  mechanism: (subject) => `What is the mechanism of ${subject}?`,
  populations: (subject) => `What was found on ${subject} in particular groups of people?`,
  dose: (subject) => `What was found on the dose of ${subject}?`,
};

/** Those that make sense for the subject, less the one that the main question already asks. */
function fittingTopics({ intervention, outcome, asks }: Understanding): Topic[] {
  const askedInGeneral = (topic: Topic): boolean => isTheme(outcome) && outcome[0] === TERMS[topic][0];
  const names = intervention.flatMap((term) => [term, ...term.toLowerCase().split(" ")]);
  const isDrug = names.some((name) => isTreatment(name) || isDrugName(name) || classNamed(name));
  const isTherapy = isDrug || ["benefit", "decrease", "safety"].includes(asks) || askedInGeneral("benefit");
  const asksHarm = ["harm", "safety", "increase"].includes(asks);
  const fits: Record<Topic, boolean> = {
    benefit: isDrug && (asksHarm || askedInGeneral("mechanism")),
    harms: isTherapy && !askedInGeneral("harms"),
    mechanism: !askedInGeneral("mechanism"),
    populations: true,
    dose: intervention.length > 0 && isDrug,
  };
  return TopicSchema.options.filter((topic) => fits[topic]);
}

function toSubQuestion(topic: Topic, main: Understanding, extraTerms: readonly string[] = []): SubQuestion {
  const { intervention, outcome } = main;
  // In "do statins prevent dementia" the outcome names the disease. Benefits and harms reach beyond it.
  const namesDisease = topic !== "benefit" && topic !== "harms" && outcome.length > 0 && !isTheme(outcome);
  const lacksDisease = main.condition.length === 0 || (topic === "mechanism" && isPopulation(main.condition[0] ?? ""));
  const condition = lacksDisease && (namesDisease || intervention.length === 0) ? outcome : main.condition;
  const treatments = topic === "harms" ? "treatments for " : "";
  const subject = intervention[0]
    ? [intervention[0], condition[0]].filter(Boolean).join(condition === outcome ? " with regard to " : " in ")
    : `${treatments}${condition[0]}`;
  const terms = [...new Set([...TERMS[topic], ...extraTerms])];
  return {
    topic,
    title: capitalise(topic),
    question: WORDING[topic](subject),
    understanding: { ...main, condition, outcome: terms, comparator: [], kind: "open", asks: "other" },
    searched: "no",
  };
}

/**
 * The sub-questions that fit by rules. A model may add search terms and leave topics out, but never the harms. Its own
 * words are only searched with. Never throws.
 */
export async function planSubQuestions(
  question: string,
  main: Understanding,
  models: readonly Model[],
  options: ModelCallOptions = {},
): Promise<{ subQuestions: SubQuestion[]; fallbacks: Fallback[] }> {
  const offered = fittingTopics(main);
  const { output, fallbacks } = await firstAnswer(models, () => buildSubQuestionsRequest(question, offered), options);
  const chosen = new Map(output?.topics.map(({ topic, terms }) => [topic.trim().toLowerCase(), terms]));
  const choseAny = offered.some((topic) => chosen.has(topic));
  const subQuestions = offered
    .filter((topic) => !choseAny || topic === "harms" || chosen.has(topic))
    .map((topic) => toSubQuestion(topic, main, chosen.get(topic)?.filter(isSearchable).slice(0, MOST_MODEL_TERMS)));
  return { subQuestions, fallbacks };
}

/** The main question, asked of each member in the class's place. */
export function memberQuestions(question: string, main: Understanding, members: readonly string[]): SubQuestion[] {
  const [term = ""] = main.intervention;
  const drugClass = classNamed(term);
  if (!drugClass) return [];
  return members
    .filter((member) => !main.comparator.some((rival) => rival.toLowerCase().includes(member)))
    .map((member) => ({
      topic: "member",
      title: capitalise(member),
      question: drugClass.withMember(question, member),
      understanding: { ...main, intervention: [drugClass.withMember(term, member)] },
      searched: "no",
    }));
}

/** None is broadened when it finds nothing: without its topic it would be the main question's search. */
export function searchesFor({ topic, understanding }: SubQuestion): PlannedSearch[] {
  const { intervention, condition, outcome } = understanding;
  const purpose = "follow-up";
  if (topic === "member") {
    const widest = openingSearches(understanding).slice(-1);
    return widest.map(({ concepts }) => ({ purpose, concepts, maxResults: 8 }));
  }
  const concepts = { intervention, condition, outcome, comparator: [] };
  const open: PlannedSearch = { purpose, concepts, maxResults: 15 };
  const reviews: PlannedSearch = { purpose, concepts: { ...concepts, design: "systematic-review" }, maxResults: 8 };
  return topic === "benefit" || topic === "harms" ? [open, reviews] : [open];
}
