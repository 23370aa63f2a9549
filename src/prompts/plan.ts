import { type Concepts, ConceptsSchema } from "../domain/concepts.js";
import type { ModelRequest } from "../domain/model.js";
import { quoteData } from "./quoted-data.js";

const SYSTEM = `You are a medical librarian. Split the question into concepts for a literature search. Do not answer it.
intervention: the drug, procedure or exposure. condition: the disease or population. \
outcome: what is measured. comparator: what the intervention is compared with.
- Start each list with the question's own words for that concept, copied exactly.
- Then add up to four other names for the very same thing: generic and brand names, MeSH terms, abbreviations spelt out.
- Add nothing broader or merely related. Keep each letter and number that tells things apart (vitamin A, type 1, IL-6).
- Leave a list empty if the question does not name that concept. "Drugs", "patients" and "effective" name none.
- Terms are plain words, with no search syntax.`;

export function buildPlanRequest(question: string): ModelRequest<Concepts> {
  return {
    name: "plan",
    system: SYSTEM,
    prompt: quoteData("question", question),
    schema: ConceptsSchema,
    maxOutputTokens: 400,
  };
}
