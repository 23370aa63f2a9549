import { escapeUTF8 as xml } from "entities";
import type { Reply, SeenRequest } from "./stand-in.js";
import { createSearchEngine, type Dialect } from "./stand-in-search.js";

/** A row as in the shared `abstracts/*.jsonl.gz`. */
export type PaperRow = {
  pmid?: string;
  pmcid?: string;
  doi?: string | null;
  title: string;
  abstract?: string;
  year?: number;
  journal?: string;
  authors?: string | string[];
  publication_types?: string[];
  mesh?: string[];
  retracted?: boolean;
  /** NCT numbers that PubMed indexes it under. */
  trialIds?: string[];
  /** The PMIDs that it cites. */
  references?: string[];
  /** The inside of its JATS `<body>`, served under its PMCID. */
  body?: string;
};

const FIELDS_BY_TAG: [RegExp, string[]][] = [
  [/^(?:ti|title)$/i, ["title"]],
  [/^(?:ab|abstract)$/i, ["abstract"]],
  [/^si$/i, ["trialIds"]],
  [/^(?:tiab|title.abs(?:tract)?)$/i, ["title", "abstract"]],
  [/^(?:pt|publication type|pub_type)$/i, ["types"]],
  [/^(?:mh|majr|mesh.*)$/i, ["mesh"]],
  [/^(?:au|auth|author)$/i, ["authors"]],
  [/^(?:ta|journal)$/i, ["journal"]],
];

function normalise(row: PaperRow) {
  const { authors = [], publication_types: types = ["Journal Article"] } = row;
  // A string lists people as "P Nazzaro; M Manzari".
  const names = Array.isArray(authors)
    ? authors
    : (authors ?? "")
        .split("; ")
        .map((name) =>
          name.replace(/^((?:\p{Lu} )+)(.+)/u, (_, initials, surname) => `${surname} ${initials.replaceAll(" ", "")}`),
        );
  return {
    ...row,
    abstract: row.abstract ?? "",
    pmcid: row.pmcid?.replace(/^(?=\d)/, "PMC"),
    authors: names.filter(Boolean),
    types: row.retracted ? [...types, "Retracted Publication"] : types,
    mesh: (row.mesh ?? []).map((heading) => heading.replace(/\/.*|\*/g, "")),
  };
}
type Paper = ReturnType<typeof normalise>;

/** Handlers that answer as PubMed and Europe PMC would if they held just these papers. */
export function createPaperServices(rows: PaperRow[]) {
  const papers = rows.map(normalise);
  const byPmid = new Map(papers.map((paper) => [paper.pmid, paper]));
  const search = createSearchEngine(
    papers.map(({ title, abstract, types, mesh, authors, journal, trialIds = [] }) => ({
      trialIds: trialIds.join("; "),
      title,
      abstract,
      types: types.join("; "),
      mesh: mesh.join("; "),
      authors: authors.join("; "),
      journal: journal ?? "",
    })),
  );
  const dialect: Dialect = (tag = "", value) => {
    if (/^(?:pmid|uid|ext_id)$/i.test(tag)) return (index) => papers[index].pmid === value;
    if (/^src$/i.test(tag)) return (index) => sourceOf(papers[index]) === value;
    if (/^(?:dp|pdat|first_pdate|pub_year)$/i.test(tag)) {
      const [from, to = value.includes("*") ? 9999 : from] = (value.match(/\d{4}/g) ?? []).map(Number);
      return (index) => inYears(papers[index], from, to);
    }
    return FIELDS_BY_TAG.find(([pattern]) => pattern.test(tag))?.[1] ?? ["title", "abstract", "mesh"];
  };
  const ordered = (hits: number[], newest: boolean) => {
    const found = hits.map((index) => papers[index]);
    return newest ? found.sort((a, b) => (b.year ?? 0) - (a.year ?? 0)) : found;
  };

  function esearch(params: URLSearchParams): Reply {
    const term = params.get("term") ?? "";
    const { hits, dropped } = search(term, dialect, { dropUnknown: true });
    const [from, to] = ["mindate", "maxdate"].map((name) => Number.parseInt(params.get(name) ?? "", 10));
    const found = ordered(hits, params.get("sort") !== "relevance").filter(
      (paper) => paper.pmid && (!(from && to) || inYears(paper, from, to)),
    );
    const start = Number(params.get("retstart"));
    const idlist = found.slice(start, start + Number(params.get("retmax") ?? 20)).map(({ pmid }) => pmid);
    const esearchresult = {
      count: `${found.length}`,
      retmax: `${idlist.length}`,
      retstart: `${start}`,
      idlist,
      querytranslation: dropped.reduce((rest, phrase) => rest.replaceAll(phrase, ""), term),
      errorlist: { phrasesnotfound: dropped.filter((phrase) => !phrase.startsWith('"')), fieldsnotfound: [] },
      warninglist: { quotedphrasesnotfound: dropped.filter((phrase) => phrase.startsWith('"')) },
    };
    return { json: { header: { type: "esearch", version: "0.3" }, esearchresult } };
  }

  const linked = (pmids: string[], isForward: boolean) =>
    papers.filter(({ pmid = "", references = [] }) =>
      pmids.some((seed) => (isForward ? references.includes(seed) : byPmid.get(seed)?.references?.includes(pmid))),
    );
  const article = (pmcid: string) => {
    const paper = papers.find((each) => each.pmcid === pmcid);
    const front = `<article-id pub-id-type="pmcid">${pmcid}</article-id><title-group><article-title>${xml(paper?.title ?? "")}</article-title></title-group>`;
    return `<article><front><article-meta>${front}</article-meta></front>${paper?.body ? `<body>${paper.body}</body>` : ""}</article>`;
  };

  function elink(params: URLSearchParams): Reply {
    const name = params.get("linkname") ?? "";
    const found = linked((params.get("id") ?? "").split(","), name.endsWith("citedin"));
    const links = found.map(({ pmid }) => `<Link><Id>${pmid}</Id></Link>`).join("");
    const set = links && `<LinkSetDb><LinkName>${name}</LinkName>${links}</LinkSetDb>`;
    return { body: `<eLinkResult><LinkSet>${set}</LinkSet></eLinkResult>` };
  }

  function pubmed({ path, params }: SeenRequest): Reply {
    if (path.endsWith("/elink.fcgi")) return elink(params);
    if (params.get("db") === "pmc")
      return { body: `<pmc-articleset>${article(`PMC${params.get("id")}`)}</pmc-articleset>` };
    if (path.endsWith("/esearch.fcgi")) return esearch(params);
    if (!path.endsWith("/efetch.fcgi")) return { status: 404 };
    const asked = params.getAll("id").flatMap((ids) => ids.split(","));
    const articles = asked.flatMap((pmid) => byPmid.get(pmid) ?? []).map(pubmedArticle);
    return { body: `<?xml version="1.0" ?>\n<PubmedArticleSet>\n${articles.join("\n")}\n</PubmedArticleSet>` };
  }

  function europepmc({ path, params }: SeenRequest): Reply {
    const [, pmcid] = /(PMC\d+)\/fullTextXML$/.exec(path) ?? [];
    if (pmcid && article(pmcid).includes("<body>")) return { body: article(pmcid) };
    const [, seed, kind] = /MED\/(\d+)\/(citation|reference)s$/.exec(path) ?? [];
    if (seed) {
      const rows = linked([seed], kind === "citation").map(({ pmid, title }) => ({ source: "MED", id: pmid, title }));
      return { json: { hitCount: rows.length, [`${kind}List`]: { [kind]: rows } } };
    }
    if (!path.endsWith("/search")) return { status: 404 };
    const { hits, malformed } = search(params.get("query") ?? "", dialect);
    if (malformed) return { json: { errCode: 404, errMsg: "The query could not be parsed" } };
    const start = Number(params.get("cursorMark")) || 0;
    const end = start + Number(params.get("pageSize") ?? 25);
    const page = ordered(hits, /DATE|YEAR/.test(params.get("sort") ?? "")).slice(start, end);
    const result = page.map((paper) => europePmcResult(paper, params.get("resultType") === "core"));
    const nextCursorMark = end < hits.length ? `${end}` : undefined;
    return { json: { version: "6.9", hitCount: hits.length, nextCursorMark, resultList: { result } } };
  }

  return { pubmed, europepmc };
}

const inYears = ({ year = 0 }: Paper, from: number, to: number) => year >= from && year <= to;
const sourceOf = ({ pmid, pmcid }: Paper) => (pmid ? "MED" : pmcid ? "PMC" : "PPR");

function sectionsOf({ abstract }: Paper) {
  return abstract
    .split(/\n|(?<=[.)] )(?=[A-Z][A-Z ,/&]{3,40}: )/)
    .filter(Boolean)
    .map((section) => {
      const [, label, text] = /^(?:([A-Z][A-Z ,/&]{3,40}): )?(.*)$/s.exec(section.trim()) ?? [];
      return { label, text };
    });
}

function pubmedArticle(paper: Paper) {
  const tag = (name: string, value?: string | number | null, attributes = "") =>
    value ? `<${name}${attributes}>${xml(`${value}`)}</${name}>` : "";
  const authors = paper.authors.map((name) => {
    const [, surname, initials] = /^(.+) (\p{Lu}{1,4})$/u.exec(name) ?? [];
    return `<Author>${surname ? tag("LastName", surname) + tag("Initials", initials) : tag("CollectiveName", name)}</Author>`;
  });
  const sections = sectionsOf(paper).map(({ label, text }) =>
    tag("AbstractText", text, label ? ` Label="${xml(label)}"` : ""),
  );
  const numbers = paper.trialIds?.map((id) => tag("AccessionNumber", id)).join("");
  const headings = paper.mesh.map((name) => `<MeshHeading>${tag("DescriptorName", name)}</MeshHeading>`);
  return `<PubmedArticle><MedlineCitation>${tag("PMID", paper.pmid)}<Article>
<Journal><JournalIssue><PubDate>${tag("Year", paper.year)}</PubDate></JournalIssue>${tag("Title", paper.journal)}</Journal>
${tag("ArticleTitle", paper.title)}<Abstract>${sections.join("")}</Abstract><AuthorList>${authors.join("")}</AuthorList>
<PublicationTypeList>${paper.types.map((type) => tag("PublicationType", type)).join("")}</PublicationTypeList>
${numbers ? `<DataBankList><DataBank><DataBankName>ClinicalTrials.gov</DataBankName><AccessionNumberList>${numbers}</AccessionNumberList></DataBank></DataBankList>` : ""}
</Article><MeshHeadingList>${headings.join("")}</MeshHeadingList></MedlineCitation><PubmedData><ArticleIdList>
${tag("ArticleId", paper.doi, ' IdType="doi"')}${tag("ArticleId", paper.pmcid, ' IdType="pmc"')}
</ArticleIdList></PubmedData></PubmedArticle>`;
}

function europePmcResult(paper: Paper, core: boolean) {
  const { pmid, pmcid, doi, title, year, authors } = paper;
  const lite = {
    id: pmid ?? pmcid ?? `PPR${doi?.replace(/\D/g, "")}`,
    source: sourceOf(paper),
    pmid,
    pmcid,
    doi: doi || undefined,
    title,
    authorString: authors.length > 0 ? `${authors.join(", ")}.` : undefined,
    pubYear: year && `${year}`,
  };
  if (!core) return lite;
  return {
    ...lite,
    authorList: { author: authors.map((fullName) => ({ fullName })) },
    journalInfo: { journal: { title: paper.journal } },
    abstractText: sectionsOf(paper)
      .map(({ label, text }) => (label ? `<h4>${label[0]}${label.slice(1).toLowerCase()}</h4>${text}` : `${text} `))
      .join(""),
    pubTypeList: { pubType: paper.types },
    meshHeadingList: { meshHeading: paper.mesh.map((descriptorName) => ({ descriptorName })) },
  };
}
