import { type Citation, type Evidence, linkTo, publicId } from "../domain/evidence.js";
import { compact, unlessEmpty } from "./compact.js";
import { readDate } from "./dates.js";
import { markupToLine, sectionLabel } from "./markup.js";
import { type Element, flatten } from "./markup-tree.js";
import { isRetracted, noticesAmong } from "./notices.js";

// Labels get renamed; these codes do not.
const RETRACTED_PUBLICATION = "D016441";
const PREPRINT = "D000076942";

/** Follows a path of children, never descendants: those include the ids of other papers. */
function all(parent: Element | undefined, ...path: string[]): Element[] {
  let level = parent ? [parent] : [];
  for (const name of path) {
    const next: Element[] = [];
    for (const { children } of level) {
      for (const child of children) if (typeof child !== "string" && child.name === name) next.push(child);
    }
    level = next;
  }
  return level;
}

const first = (parent: Element | undefined, ...path: string[]): Element | undefined => all(parent, ...path)[0];

// Publishers escape some markup twice, so tags and entities can remain after the XML is read.
const textOf = (element: Element): string => markupToLine(flatten(element));

function text(parent: Element | undefined, ...path: string[]): string | undefined {
  const element = first(parent, ...path);
  return (element && textOf(element)) || undefined;
}

/** One `PubmedArticle` or `PubmedBookArticle` as evidence, or the reason why it cannot be used. */
export function readPubmedRecord(record: Element): Evidence | { reason: string } {
  const medline = first(record, "MedlineCitation") ?? first(record, "BookDocument");
  if (!medline) return { reason: `<${record.name}> holds no PubMed citation` };
  const article = first(medline, "Article") ?? medline;
  const pmid = text(medline, "PMID");
  const id = publicId({ pmid });
  if (!id || !/^\d+$/.test(pmid ?? "")) return { reason: "the record has no valid PMID" };
  const content = readAbstract(article);
  const title = readTitle(article);
  if (!title && !content) return { reason: `PMID ${pmid} has neither a title nor an abstract` };

  const types = [...all(article, "PublicationTypeList", "PublicationType"), ...all(article, "PublicationType")];
  const publicationTypes = types.map(textOf);
  const hasType = (code: string): boolean => types.some((type) => type.attributes.UI === code);
  const notices = noticesAmong(
    all(medline, "CommentsCorrectionsList", "CommentsCorrections").map((link) => ({
      type: link.attributes.RefType,
      reference: text(link, "RefSource"),
    })),
  );
  const trialIds = readTrialIds(article);
  const citation: Citation = compact({
    source: "pubmed",
    title: title ?? "[No title]",
    authors: readAuthors(article),
    ...readPublication(article),
    pmid,
    ...readOwnIds(record, article),
    nctId: trialIds[0],
  });
  citation.url = linkTo({ citation });
  return compact({
    id,
    content,
    citation,
    retracted: hasType(RETRACTED_PUBLICATION) || isRetracted(publicationTypes, notices),
    notices: unlessEmpty(notices),
    publicationTypes: unlessEmpty(publicationTypes),
    mesh: unlessEmpty(all(medline, "MeshHeadingList", "MeshHeading", "DescriptorName").map(textOf)),
    preprint: hasType(PREPRINT) || publicationTypes.includes("Preprint") || undefined,
    trialIds: unlessEmpty(trialIds),
  });
}

function readTitle(article: Element): string | undefined {
  const title = text(article, "ArticleTitle");
  if (title && !/^\[Not Available\]\.?$/i.test(title)) return title;
  return text(article, "VernacularTitle") ?? text(article, "Book", "BookTitle") ?? title;
}

function readAbstract(article: Element): string {
  return all(article, "Abstract", "AbstractText")
    .map((section) => {
      const label = sectionLabel(section.attributes.Label ?? "");
      return label ? `${label}: ${textOf(section)}`.trimEnd() : textOf(section);
    })
    .filter(Boolean)
    .join("\n");
}

function readAuthors(article: Element): string[] {
  const lists = [...all(article, "AuthorList"), ...all(article, "Book", "AuthorList")];
  const list = lists.find(({ attributes }) => attributes.Type !== "editors");
  return all(list, "Author")
    .filter(({ attributes }) => attributes.ValidYN !== "N")
    .map((author) => {
      const surname = text(author, "LastName");
      if (!surname) return text(author, "CollectiveName") ?? "";
      const initials =
        text(author, "Initials") ??
        text(author, "ForeName")
          ?.match(/\p{Lu}/gu)
          ?.join("");
      return initials ? `${surname} ${initials}` : surname;
    })
    .filter(Boolean);
}

function readPublication(article: Element): Partial<Citation> {
  const issue = first(article, "Journal", "JournalIssue");
  const book = first(article, "Book");
  const bookName = first(article, "ArticleTitle") ? text(book, "BookTitle") : text(book, "Publisher", "PublisherName");
  // A chapter of a living book is years younger than the book.
  const date =
    first(issue, "PubDate") ??
    first(article, "ContributionDate") ??
    first(book, "PubDate") ??
    first(article, "ArticleDate");
  const dateParts = ["Year", "Month", "Day", "MedlineDate"].flatMap((part) => text(date, part) ?? []);
  return {
    date: readDate(dateParts.join(" ")),
    journal: text(article, "Journal", "Title") ?? text(article, "Journal", "ISOAbbreviation") ?? bookName,
    volume: text(issue, "Volume"),
    issue: text(issue, "Issue"),
    pages: text(article, "Pagination", "MedlinePgn") ?? text(article, "Pagination", "StartPage"),
  };
}

function readOwnIds(record: Element, article: Element): Pick<Citation, "doi" | "pmcid"> {
  const ids = [
    ...all(first(record, "PubmedData") ?? first(record, "PubmedBookData"), "ArticleIdList", "ArticleId"),
    ...all(article, "ArticleIdList", "ArticleId"),
    ...all(article, "ELocationID").filter(({ attributes }) => attributes.ValidYN !== "N"),
  ];
  // Not read as markup: old DOIs hold "<" and ">".
  const find = (type: string, shape: RegExp): string | undefined =>
    ids
      .filter(({ attributes }) => (attributes.IdType ?? attributes.EIdType) === type)
      .map((element) => shape.exec(flatten(element))?.[0])
      .find(Boolean);
  const pmcNumber = find("pmc", /\d+/);
  return { doi: find("doi", /10\.\S+/), pmcid: pmcNumber && `PMC${pmcNumber}` };
}

function readTrialIds(article: Element): string[] {
  const numbers = all(article, "DataBankList", "DataBank")
    .filter((bank) => text(bank, "DataBankName")?.toLowerCase() === "clinicaltrials.gov")
    .flatMap((bank) => all(bank, "AccessionNumberList", "AccessionNumber"))
    .flatMap(
      (number) =>
        textOf(number)
          .toUpperCase()
          .replaceAll(" ", "")
          .match(/NCT\d{8}/g) ?? [],
    );
  return [...new Set(numbers)];
}
