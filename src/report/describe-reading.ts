import type { Report } from "../domain/report.js";
import { brandsIn } from "../planning/brand-names.js";
import { type Respelling, respelt } from "../planning/spelling.js";
import { listOf } from "../text/phrases.js";

/** Says, beside the answer, which brand was read as which drug and which words may be misspelt. */
export function withReading(report: Report, question: string, respellings: readonly Respelling[]): Report {
  const read = brandsIn(question).map(({ brand, drug }, at) => `“${brand}”${at === 0 ? " was read" : ""} as ${drug}`);
  const brands = read.length > 0 ? [`${listOf(read)}, in any brand or form.`] : [];
  if (respellings.length === 0) return { ...report, summary: [report.summary, ...brands].join(" ") };
  const didYouMean = respelt(question, respellings);
  const unfound = listOf(respellings.map(({ typed }) => `“${typed}”`));
  const hint = `Check the spelling of ${unfound}, which few or no records use. Did you mean “${didYouMean}”`;
  return {
    ...report,
    didYouMean,
    summary: [report.summary, ...brands, didYouMean.endsWith("?") ? hint : `${hint}?`].join(" "),
  };
}
