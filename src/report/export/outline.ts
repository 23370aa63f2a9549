import type { Block } from "../document.js";

export const titleOf = (blocks: readonly Block[]): string =>
  blocks.find((block) => block.type === "heading")?.text ?? "";

/** The list whose items the citations point to. */
export const referenceListOf = (blocks: readonly Block[]): Block | undefined =>
  blocks.findLast((block) => block.type === "list" && block.ordered);
