import { readPubmedXml } from "./pubmed-xml.js";
import type { Reader } from "./reader.js";
import { withinXmlLimit } from "./xml-limit.js";

export const pubmedReader: Reader = {
  format: "pubmed-xml",
  label: "PubMed XML",
  revises: true,
  recognises: (head) => /^\s*</.test(head) && /<Pubmed(?:Book)?Article(?:Set)?[\s/>]/.test(head),
  read: (chunks) => withinXmlLimit(chunks, readPubmedXml),
};
