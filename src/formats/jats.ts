import { InputError } from "../domain/errors.js";
import type { Evidence, Notice } from "../domain/evidence.js";
import type { ImportedFields } from "./imported-record.js";
import { readParagraphs } from "./jats-body.js";
import { type Article, all, createArticleParser, textOf, within } from "./jats-tree.js";
import type { Element } from "./markup-tree.js";
import { personName } from "./names.js";
import { checkTextLength, fullTextRecord } from "./passages-cut.js";
import type { FileEntry, Reader } from "./reader.js";
import { withinXmlLimit } from "./xml-limit.js";

const PROLOGUE = /<\?[^>]*>|<!--[\s\S]*?-->|<!DOCTYPE[^>[]*(?:\[[^\]]*\])?\s*>/g;
const TYPES = new Map([
  ["case-report", "Case Reports"],
  ["systematic-review", "Systematic Review"],
  ["review-article", "Review"],
  ["editorial", "Editorial"],
  ["letter", "Letter"],
  ["correction", "Published Erratum"],
  ["retraction", "Retraction of Publication"],
  ["preprint", "Preprint"],
]);
// Only links forward are about this paper; "retracted-article" marks the notice itself.
const NOTICES = new Map<string, Notice["kind"]>([
  ["retraction-forward", "retraction"],
  ["expression-of-concern", "expression-of-concern"],
  ["correction-forward", "correction"],
]);

/** Journal articles in JATS XML, as publishers, PubMed Central and Europe PMC give them. */
export const jatsReader: Reader = {
  format: "jats",
  label: "JATS XML",
  recognises(head) {
    const start = head.replace(PROLOGUE, "").trimStart();
    return (
      /^<(?:pmc-articleset|abstract|sec)[\s>]/.test(start) ||
      (start.startsWith("<") && /<article-meta[\s>]/.test(start))
    );
  },
  read: (chunks, { name }) => withinXmlLimit(chunks, (text) => readArticles(text, name)),
};

async function* readArticles(chunks: AsyncIterable<string>, name: string): AsyncGenerator<FileEntry> {
  const parser = createArticleParser();
  const toEntry = ({ element, line }: Article): FileEntry => {
    const record = readArticle(element, name.replace(/\.n?xml$/i, ""));
    return "reason" in record ? { kind: "skipped", line, ...record } : { kind: "record", evidence: record, line };
  };
  let found = 0;
  for await (const chunk of chunks) {
    const articles = parser.write(chunk);
    found += articles.length;
    yield* articles.map(toEntry);
  }
  const last = parser.end();
  if (found + last.length === 0) throw new InputError("The file holds no <article>. Download it again.");
  yield* last.map(toEntry);
}

/** The first article in JATS XML, with its full text in `passages`. Throws an `InputError` if there is none. */
export function readJats(xml: string): Evidence {
  const parser = createArticleParser();
  const [article] = [...parser.write(xml), ...parser.end()];
  const record = article ? readArticle(article.element) : { reason: "The XML holds no <article>." };
  if ("reason" in record) throw new InputError(record.reason);
  return record;
}

function readArticle(article: Element, fileName?: string): Evidence | { reason: string } {
  const paragraphs = readParagraphs(article);
  checkTextLength(paragraphs.reduce((sum, { text }) => sum + text.length, 0));
  const fields = readFront(article);
  return fullTextRecord({ ...fields, title: fields.title || (paragraphs.length > 0 ? fileName : "") }, paragraphs);
}

function readFront(article: Element): ImportedFields {
  const [meta] = all(article, "front", "article-meta");
  const [journal] = all(article, "front", "journal-meta");
  const text = (...path: string[]): string => textOf(all(meta, ...path)[0]);
  const id = (...types: string[]): string =>
    textOf(all(meta, "article-id").find(({ attributes }) => types.includes(attributes["pub-id-type"] ?? "")));
  const title = [...all(meta, "title-group", "article-title"), ...all(meta, "title-group", "subtitle")].map((part) =>
    textOf(withoutNotes(part)),
  );
  return {
    title: title.filter(Boolean).join(": "),
    authors: all(meta, "contrib-group", "contrib")
      .filter(({ attributes }) => (attributes["contrib-type"] ?? "author") === "author")
      .map(nameOf),
    date: readPublished(meta),
    journal: textOf(within(journal, "journal-title")[0] ?? all(journal, "journal-id")[0]),
    issn: all(journal, "issn").map(textOf).join("; "),
    volume: text("volume"),
    issue: text("issue"),
    pages: [...new Set([text("fpage"), text("lpage")])].filter(Boolean).join("-") || text("elocation-id"),
    pmid: id("pmid"),
    pmcid: id("pmcid", "pmc"),
    doi: id("doi"),
    keywords: all(meta, "kwd-group", "kwd").map(textOf),
    publicationTypes: [TYPES.get(article.attributes["article-type"] ?? "")],
    notices: all(meta, "related-article").flatMap(({ attributes }) => {
      const kind = NOTICES.get(attributes["related-article-type"] ?? "");
      return kind ? [{ kind }] : [];
    }),
  };
}

/** A footnote's mark, or a group's list of members, is no part of a title or a name. */
const withoutNotes = (element: Element): Element => ({
  ...element,
  children: element.children.filter(
    (child) => typeof child === "string" || !/^(?:xref|fn|contrib-group)$/.test(child.name),
  ),
});

function nameOf(contributor: Element): string {
  const [name] = within(contributor, "name", "string-name", "collab");
  const surname = textOf(all(name, "surname")[0]);
  if (!surname) return name ? textOf(withoutNotes(name)) : "";
  return personName(surname, textOf(all(name, "given-names")[0]));
}

/** The date in print if there is one, as PubMed has it; never the day on which an archive released the text. */
function readPublished(meta: Element | undefined): string | undefined {
  const rank = ({ attributes }: Element): number => {
    const kinds = Object.values(attributes).join(" ");
    return [/ppub|print/, /epub|\bpub\b|^$/, /collection/].findIndex((pattern) => pattern.test(kinds));
  };
  const [date] = all(meta, "pub-date")
    .filter((each) => rank(each) >= 0 && all(each, "year").length > 0)
    .sort((a, b) => rank(a) - rank(b));
  return date && ["year", "month", "day"].map((part) => textOf(all(date, part)[0])).join(" ");
}
