import { type Evidence, passagesInContent } from "../domain/evidence.js";
import { isWebPage } from "../domain/web-page.js";
import { type Role, splitByLabels } from "./sections-labels.js";
import { readPassage } from "./sections-passages.js";
import { withoutPostedLines } from "./sections-posted.js";
import { inferRoles } from "./sections-wording.js";

export type { Role };
export type Sentence = { text: string; start: number; role: Role };

// By citation, which a record shares with the copies that its readers make of it.
const abstracts = new WeakMap<object, { abstract: string; sentences: Sentence[] }>();

function readAbstract(abstract: string, owner: object): Sentence[] {
  const known = abstracts.get(owner);
  if (known?.abstract === abstract) return known.sentences;
  const parts = splitByLabels(abstract);
  const roles = inferRoles(parts);
  const sentences = parts.map(({ text, start }, index) => ({ text, start, role: roles[index] ?? "other" }));
  abstracts.set(owner, { abstract, sentences });
  return sentences;
}

/**
 * The sentences of an abstract and of the passages after it, each an exact slice of `content` without its section
 * label. A label decides the role where it names one; wording and order decide the rest. Posted results are left out.
 * No sentence of a web page is a result or a conclusion, so no finding can rest on one.
 */
export function readSentences(
  evidence: Pick<Evidence, "content" | "passages" | "registration"> & Partial<Evidence>,
): Sentence[] {
  const passages = passagesInContent(evidence).filter(({ part }) => part !== "abstract");
  const abstract = withoutPostedLines(evidence).slice(0, passages[0]?.start);
  const sentences = readAbstract(abstract, evidence.citation ?? evidence);
  return [
    ...sentences.map((sentence) => ({ ...sentence, role: isWebPage(evidence) ? "other" : sentence.role })),
    ...passages.flatMap((passage) =>
      readPassage(passage, passage.start === 0).map((sentence) => ({
        ...sentence,
        start: passage.start + sentence.start,
      })),
    ),
  ];
}
