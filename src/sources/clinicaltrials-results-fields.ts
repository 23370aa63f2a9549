import { z } from "zod";
import { maybe, Text } from "./lenient.js";

const MAX_WORDING = 1000;

/** Markdown, in which signs are escaped, as one line of plain text. */
export const Wording = Text.transform((markdown) =>
  markdown
    .replace(/\\([!-/:-@[-`{-~])/g, "$1")
    .replace(/\s+/g, " ")
    .slice(0, MAX_WORDING),
);

/** A number with the digits that the registry gave it. "NA" counts as absent. */
export const Figure = maybe(
  Text.pipe(z.string().regex(/^[-+]?(?:\d+(?:,\d{3})*(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i))
    .transform((text) => ({ text, value: Number(text.replaceAll(",", "")) }))
    .refine(({ value }) => Number.isFinite(value)),
);

/** A table with more groups is left out whole, since a part of it could pass for a two-arm trial. */
export const MAX_GROUPS = 12;
