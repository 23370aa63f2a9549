import type { Direction } from "../domain/citations.js";
import type { Link } from "./links.js";

export const LINK_NAMES: Record<Direction, string> = {
  references: "pubmed_pubmed_refs",
  citing: "pubmed_pubmed_citedin",
};

/** One kind of link in an ELink reply, which holds nothing but names and numbers. Throws on an error or a cut-off reply. */
export function readLinks(xml: string, direction: Direction): Link[] {
  const isWhole = xml.includes("<LinkSet>") && xml.includes("</eLinkResult>");
  if (!isWhole || xml.includes("<ERROR>")) throw new Error("The reply holds no links.");
  return xml
    .split("<LinkSetDb>")
    .filter((set) => set.includes(`<LinkName>${LINK_NAMES[direction]}</LinkName>`))
    .flatMap((set) => [...set.matchAll(/<Link>\s*<Id>(\d+)<\/Id>/g)])
    .map(([, pmid = ""]) => ({ pmid }));
}
