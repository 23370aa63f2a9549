import type { Evidence } from "../domain/evidence.js";
import { type Role, splitByLabels } from "./sections-labels.js";
import { inferRoles } from "./sections-wording.js";

export type { Role };
export type Sentence = { text: string; start: number; role: Role };

/**
 * The sentences of an abstract, each an exact slice of `content` without its section label.
 * A label decides the role where it names one; wording and order decide the rest.
 */
export function readSentences({ content }: Pick<Evidence, "content">): Sentence[] {
  const sentences = splitByLabels(content);
  const roles = inferRoles(sentences);
  return sentences.map(({ text, start }, index) => ({ text, start, role: roles[index] ?? "other" }));
}
