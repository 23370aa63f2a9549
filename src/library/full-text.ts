import type { Evidence } from "../domain/evidence.js";

/** The full text that is searched. What stands in `content` is indexed already, and references are others' work. */
export function fullTextOf({ content, passages = [] }: Evidence): string {
  return passages
    .filter(({ part, text }) => part !== "references" && !content.includes(text))
    .map(({ text }) => text)
    .join("\n");
}
