import type { Passage } from "../domain/evidence.js";
import { readJats } from "../formats/jats.js";

// It must be the article that is not available, and not the service.
const NOT_OPEN =
  /<(?:errMsg|error)\b[^<>]*>(?=[^<]*(?:[Aa]rticle|PMC(?:ID|\d)))[^<]*not (?:open access|found|available)/;
const COMPLETE = /<\/article>\s*(?:<\/pmc-articleset>\s*)?$/;

/** The passages in a JATS reply; none if the publisher withholds the text. Throws on an error or another paper's text. */
export function readOpenText(xml: string, pmcid: string): Passage[] {
  if (NOT_OPEN.test(xml)) return [];
  if (!COMPLETE.test(xml.slice(-1000))) throw new Error("The reply is not an article.");
  if (!/<body[\s>]/.test(xml)) return [];
  const { citation, passages = [] } = readJats(xml);
  if ((citation.pmcid ?? pmcid) !== pmcid) throw new Error("The reply is another article.");
  return passages;
}
