import { expect, test } from "vitest";
import { readPubmedXml } from "../../src/formats/pubmed-xml.js";
import { sharedTest } from "../support/needs.js";
import { readSharedText } from "../support/shared-data.js";

async function read(chunks: Iterable<string>) {
  const entries = [];
  for await (const entry of readPubmedXml(chunks)) entries.push(entry);
  return entries;
}
const recorded = (path: string) => read([readSharedText(`recordings/${path}`)]);

const FILE = `<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>11</PMID><Article>
  <Journal><JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate></JournalIssue></Journal>
  <ArticleTitle><i>Made-up</i> trial</ArticleTitle>
  <Abstract><AbstractText Label="Results">It did <b>not</b> help at 10<sup>6</sup>/m<sup>2</sup> (P&lt;0.001).</AbstractText>
  <AbstractText>More.</AbstractText></Abstract>
  <AuthorList><Author><CollectiveName>The Trial Group</CollectiveName></Author></AuthorList>
  <DataBankList><DataBank><DataBankName>ISRCTN</DataBankName><AccessionNumberList><AccessionNumber>ISRCTN1</AccessionNumber>
  </AccessionNumberList></DataBank><DataBank><DataBankName>ClinicalTrials.gov</DataBankName><AccessionNumberList>
  <AccessionNumber>NCT00000001</AccessionNumber></AccessionNumberList></DataBank></DataBankList></Article>
  <CommentsCorrectionsList><CommentsCorrections RefType="RetractionOf"><PMID>5</PMID></CommentsCorrections></CommentsCorrectionsList>
  </MedlineCitation><PubmedData><ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.1/other</ArticleId>
  </ArticleIdList></Reference></ReferenceList></PubmedData></PubmedArticle>
<PubmedArticle><MedlineCitation/></PubmedArticle>
<DeleteCitation><PMID>7</PMID></DeleteCitation>
</PubmedArticleSet>`;

test("a record keeps its words and takes no id or retraction from other papers, however the file is cut", async () => {
  const entries = await read([FILE]);
  expect(entries).toStrictEqual([
    {
      kind: "record",
      line: 2,
      evidence: {
        id: "pmid:11",
        content: "RESULTS: It did not help at 10⁶/m² (P<0.001).\nMore.",
        citation: {
          source: "pubmed",
          title: "Made-up trial",
          authors: ["The Trial Group"],
          date: "1998-12",
          pmid: "11",
          nctId: "NCT00000001",
          url: "https://pubmed.ncbi.nlm.nih.gov/11/",
        },
        retracted: false,
        trialIds: ["NCT00000001"],
      },
    },
    { kind: "skipped", line: 14, reason: "the record has no valid PMID" },
    { kind: "deleted", pmid: "7" },
  ]);
  expect(await read([...FILE])).toEqual(entries);
});

test.each([
  [FILE.slice(0, 200), /line 4: malformed/],
  ["", /line 1: malformed/],
  ["\n<html><body/></html>", /line 2: not PubMed XML/],
  ["<eFetchResult>\n<ERROR>No id</ERROR></eFetchResult>", /line 2: PubMed reported an error: No id/],
])("bad XML is refused by line (%#)", async (xml, message) => {
  await expect(read([xml])).rejects.toThrow(message);
});

const says = (text: string) => expect.stringContaining(text);

sharedTest.each([
  ["151222-medlinedate", 1, { citation: { date: "1978-07", pages: "229-32" } }],
  ["21813142-translated-title", 1, { content: "", citation: { title: says("[Hospitalized surgical") } }],
  ["21813367-structured", 1, { content: says("\nCONCLUSIONS: "), retracted: false, notices: [{ kind: "correction" }] }],
  ["21860499-collective-author-no-abstract", 1, { citation: { authors: ["National Toxicology Program"] } }],
  ["27797938-structured-italic-sup", 1, { content: says("r²<0.25"), citation: { pmcid: "PMC5442267" } }],
  [
    "27933116-title-starts-with-markup",
    1,
    { citation: { title: says("dactylifera mediated green synthesis of Cu₂O") } },
  ],
  ["29768149-rct-databank-nct", 1, { citation: { nctId: "NCT02149199", doi: "10.1056/NEJMoa1715274" } }],
  ["29963580-mathml-collective", 1, { content: says("³He/¹²⁹Xe") }],
  ["30078747-large-consortium", 1, { citation: { doi: "10.1016/j.ccell.2018.07.001", date: "2018-08-13" } }],
  ["30108519-mathml-title-markup", 1, { content: says("V\u0307O₂ₘₐₓ ) 67.6 ± 4.1 ml·kg⁻¹·min⁻¹") }],
  [
    "9500320-retracted",
    1,
    { retracted: true, notices: [{}, { kind: "retraction" }, { kind: "expression-of-concern" }] },
  ],
  ["book-chapter", 1, { citation: { journal: "GeneReviews®", authors: ["Goldstein A", "Falk MJ"] } }],
  ["book-whole", 1, { citation: { title: says("Modern Toxicology"), doi: "10.17226/21775", date: "2015-09-01" } }],
  ["six-records-science-breast-cancer", 6, { id: "pmid:19008416" }],
  ["three-records-2026", 3, { id: "pmid:41884867", citation: { date: "2026" } }],
  ["twenty-records", 20, { id: "pmid:10485824" }],
  ["two-records-non-ascii", 2, { id: "pmid:23878845", content: says("METHOD AND MATERIALS: ") }],
  ["two-records-one-without-abstract", 2, { id: "pmid:12091962", content: "" }],
])("the recording %s", async (name, count, first) => {
  const entries = await recorded(`pubmed/efetch-${name}.xml`);
  expect(entries.map(({ kind }) => kind)).toEqual(Array(count).fill("record"));
  expect(entries[0].evidence).toMatchObject(first);
});

sharedTest.each([
  ["pubmed/efetch-unknown-ids-empty-set.xml", 0, 0, 0],
  ["pubmed-bulk/baseline-2026-subset.xml.gz", 30, 0, 0],
  ["pubmed-bulk/pubmedsample-2019.xml.gz", 176, 7, 3],
  ["pubmed-bulk/update-2020-subset-deletecitation.xml.gz", 26, 262, 0],
  ["pubmed-bulk/update-2026-subset-deletecitation.xml.gz", 30, 6, 0],
])("%s has %i dated records, %i deletions and %i retractions", async (path, records, deletions, retractions) => {
  const entries = await recorded(path);
  expect(entries.filter((entry) => entry.evidence?.citation.date)).toHaveLength(records);
  expect(entries.filter((entry) => entry.kind === "deleted")).toHaveLength(deletions);
  expect(entries.filter((entry) => entry.evidence?.retracted)).toHaveLength(retractions);
});

sharedTest.each(["efetch-error-inside-200", "esummary-error", "elink-neighbor-9298984", "elink-two-ids-merged"])(
  "%s is never taken for an empty set",
  async (name) => {
    await expect(recorded(`pubmed/${name}.xml`)).rejects.toThrow(/^line \d+: (not PubMed XML|PubMed reported)/);
  },
);
