import type { Evidence } from "../domain/evidence.js";
import { splitSentences } from "../text/sentences.js";
import { findLabels, type Role } from "./sections-labels.js";
import { inferRoles } from "./sections-wording.js";

export type { Role };
export type Sentence = { text: string; start: number; role: Role };

/**
 * The sentences of an abstract, each an exact slice of `content` without its section label.
 * A label decides the role where it names one; wording and order decide the rest.
 */
export function readSentences({ content }: Pick<Evidence, "content">): Sentence[] {
  const sections = [{ start: 0, end: 0, roles: undefined }, ...findLabels(content)];
  const sentences = sections.flatMap(({ end, roles }, index) =>
    splitSentences(content.slice(end, sections[index + 1]?.start))
      .filter(({ text }) => /[\p{L}\d]/u.test(text))
      .map(({ text, start }) => ({ text, start: end + start, allowed: roles })),
  );
  const roles = inferRoles(sentences);
  return sentences.map(({ text, start }, index) => ({ text, start, role: roles[index] ?? "other" }));
}
