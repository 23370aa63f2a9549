import { unescape as unescapeUrl } from "node:querystring";

// Each gives the bare identifier, without a label or a resolver's address, or undefined if the text is not one.

export function readPmid(text = ""): string | undefined {
  // A spreadsheet may group the digits. "123,456" could be two numbers, so only millions are joined.
  const digits = text.trim().replace(/^(\d\d?)([,.'\s])(\d{3})\2(\d{3})$/, "$1$3$4");
  return /^(?:(?:pmid|pubmed|medline):?\s*)?0*([1-9]\d{0,8})(?:\.0)?$/i.exec(digits)?.[1];
}

export function readDoi(text = ""): string | undefined {
  const [, resolver, doi] =
    /^(?:doi:?\s*)?((?:https?:\/\/)?[\w.-]*doi[.-]org[\w.:-]*\/)?(10\.\d+(?:\.\d+)*(?:\/|%2f)\S+)/i.exec(text.trim()) ??
    [];
  const bare = doi?.replace(/[.,;]$/, "");
  // In an address, a DOI's brackets and slashes may be escaped.
  return resolver || !bare?.includes("/") ? bare && unescapeUrl(bare) : bare;
}

export function readPmcid(text = ""): string | undefined {
  const digits = /^(?:pmcid:?\s*)?(?:pmc)?(\d+)(?:\.\d+)?$/i.exec(text.trim())?.[1];
  return digits && `PMC${digits}`;
}

export function readNctId(text = ""): string | undefined {
  return /^nct\d{8}$/i.exec(text.trim())?.[0].toUpperCase();
}

/** The PMID in a link to PubMed. */
export function pmidInUrl(url = ""): string | undefined {
  return /(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov\/pubmed)\/([1-9]\d{0,8})(?![\w.])/i.exec(url)?.[1];
}
