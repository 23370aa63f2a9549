import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "vitest";
import { paper } from "../support/evidence.js";
import { sharedPath } from "../support/shared-data.js";
import { jsonLines, onBothDatabases } from "./setup.js";

const many = (count) => Array.from({ length: count }, (_, n) => ({ pmid: n + 1, title: `Aspirin study ${n}` }));
const article = (pmid, title) =>
  `<PubmedArticle><MedlineCitation><PMID>${pmid}</PMID><Article><ArticleTitle>${title}</ArticleTitle></Article></MedlineCitation></PubmedArticle>`;
const articleSet = (body) => `<?xml version="1.0"?>\n<PubmedArticleSet>${body}</PubmedArticleSet>`;

onBothDatabases(({ test, sharedTest, libraryOf }) => {
  test("fields are read as people write them", async () => {
    const { library } = await libraryOf([
      {
        id: 7,
        PMID: 123,
        Title: " <i>Aspirin</i> ",
        abstract: "P<0.001 in those >5 years.",
        doi: "https://doi.org/10.1000/AbC",
        pmcid: "456",
        year: 2001,
        date: "2001/05/22",
        nct_id: "NA",
        authors: "Smith, J; Lee K;",
        journal: null,
        mesh: "",
        publication_types: ["Review", null],
      },
    ]);
    expect(await library.search("aspirin")).toEqual([
      {
        id: "pmid:123",
        content: "P<0.001 in those >5 years.",
        retracted: false,
        publicationTypes: ["Review"],
        citation: {
          source: "library",
          title: "Aspirin",
          authors: ["Smith, J", "Lee K"],
          date: "2001-05-22",
          pmid: "123",
          pmcid: "PMC456",
          doi: "10.1000/AbC",
          recordId: "7",
        },
      },
    ]);
  });

  test("evidence that the product printed can be imported", async () => {
    const printed = paper("pmid:5", "Aspirin", "", { citation: { pmid: "5", date: "2020-05" }, retracted: true });
    const { library } = await libraryOf([printed]);
    expect(await library.search("aspirin")).toEqual([
      { ...printed, citation: { ...printed.citation, source: "library" } },
    ]);
  });

  test.each([
    ["gzip", (text) => gzipSync(text)],
    ["a BOM, CRLF and empty lines", (text) => `\uFEFF\r\n${text.replaceAll("\n", "\r\n\r\n")}\r\n`],
    ["CR alone", (text) => text.replaceAll("\n", "\r")],
  ])("a file with %s reads as a clean one", async (_, save) => {
    const { importText } = await libraryOf();
    expect(await importText(save(jsonLines(many(3))))).toMatchObject({ format: "jsonl", added: 3, skipped: [] });
  });

  test("bad lines are named and the rest goes in", async () => {
    const { importText } = await libraryOf();
    const file = await importText('{"title":"A\n\n[1]\n{"year":2000}\n{"title":"B","pmid":"x"}\n{"title":"Good"}');
    expect(file.added).toBe(1);
    expect(file.skipped.map(({ where, reason }) => `${where.slice(file.path.length)} ${reason}`)).toEqual([
      expect.stringMatching(/^:1 .*not valid JSON/),
      expect.stringMatching(/^:3 .*not a JSON object/),
      expect.stringMatching(/^:4 .*needs a "title"/),
      expect.stringMatching(/^:5 "pmid" must look like/),
    ]);
  });

  test.each(
    [
      ["", /empty/],
      ["<PubmedArticleSet><PubmedArticle>", /line 1: .*cut-off.*download the file again/],
      ["Dear colleague", /no format that can be imported/],
      ['{"name":"A"}', /No record could be read/],
      [Buffer.from('{"title":"Ménière"}', "latin1"), /not UTF-8/],
      [gzipSync(jsonLines(many(50))).subarray(0, 100), /cut short/],
      [`{"title":"${"a".repeat(5_100_000)}`, /Line 1 has more than/],
    ].map(([content, error]) => ({ content, error })),
  )("an unreadable file gets $error, and others go in", async ({ content, error }) => {
    const { library, write, home } = await libraryOf();
    const { files } = await library.import([
      write("bad", content),
      join(home, "gone"),
      write("good", jsonLines(many(1))),
    ]);
    expect(files.map((file) => file.error)).toEqual([
      expect.stringMatching(error),
      expect.stringMatching(/no such file/),
      undefined,
    ]);
    expect(await library.count()).toBe(1);
  });

  test("a folder is read in order, with its revisions and deletions", async () => {
    const { library, write, home } = await libraryOf();
    mkdirSync(join(home, "bulk"));
    symlinkSync(join(home, "bulk"), join(home, "bulk/loop"));
    write("bulk/9.xml.gz", gzipSync(articleSet(article(1, "Aspirin draft") + article(2, "Aspirin mistake"))));
    write("bulk/9.xml.gz.md5", "0a");
    write("bulk/10.xml", articleSet(`${article(1, "Aspirin final")}<DeleteCitation><PMID>2</PMID></DeleteCitation>`));
    expect((await library.import([join(home, "bulk")])).files).toMatchObject([
      { format: "pubmed-xml", added: 2 },
      { added: 0, duplicates: 1, deleted: 1 },
    ]);
    expect(await library.search("aspirin")).toMatchObject([
      { citation: { title: "Aspirin final", source: "library" } },
    ]);
    expect(await library.search("draft mistake")).toEqual([]);
  });

  test("importing twice adds nothing, while colliding ids lose nothing", async () => {
    const rows = [...many(2), { id: "1", title: "Aspirin", abstract: "One." }, { id: "2", title: "Editorial" }];
    const { importRows } = await libraryOf(rows);
    expect(await importRows(rows)).toMatchObject({ read: 4, added: 0, duplicates: 4 });
    const others = [
      { id: "1", title: "Aspirin", abstract: "Two." },
      { id: "3", title: "Editorial" },
    ];
    expect(await importRows(others)).toMatchObject({ added: 2 });
  });

  test("copies join on any identifier, unless a surer one differs", async () => {
    const { library, importRows } = await libraryOf([{ doi: "10.1000/A", title: "Aspirin" }]);
    const file = await importRows([
      { pmid: 1, doi: "10.1000/a", title: "Aspirin", abstract: "Bleeding." },
      { pmid: 2, doi: "10.1000/a", title: "Reply" },
    ]);
    expect(file).toMatchObject({ added: 1, duplicates: 1 });
    expect(await library.search("bleeding")).toMatchObject([{ id: "pmid:1" }]);
  });

  test.each([
    [{ publication_types: ["Retracted Publication"] }, true],
    [{ title: "RETRACTED: Aspirin" }, true],
    [{ title: "[Retracted] Aspirin" }, true],
    [{ retracted: "yes" }, true],
    [{ title: "Retracted eardrums and aspirin" }, false],
    [{ publication_types: ["Retraction of Publication"] }, false],
  ])("%j gives retracted: %s, whatever copies come before and after", async (mark, retracted) => {
    const plain = { pmid: 1, doi: "10.1000/a", title: "Aspirin" };
    const { library, importRows, importText } = await libraryOf([plain]);
    await importRows([{ ...plain, ...mark }]);
    await importRows([plain, { doi: plain.doi, title: "Aspirin" }]);
    await importText(articleSet(article(1, "Aspirin")));
    expect(await library.search("aspirin")).toMatchObject([{ retracted }]);
  });

  test("an interrupted import leaves a sound library, and a second one finishes it", async () => {
    const { library, write } = await libraryOf();
    const path = write("many", jsonLines(many(1200)));
    const stop = new AbortController();
    await expect(library.import([path], { signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow(
      /abort/,
    );
    expect(await library.count()).toBe(500);
    expect(await library.search("aspirin", { maxResults: 2000 })).toHaveLength(500);
    expect((await library.import([path])).files).toMatchObject([{ added: 700, duplicates: 500 }]);
  });

  test("two imports at once add each record once", async () => {
    const { library, write, openAgain } = await libraryOf();
    const second = await openAgain();
    const path = write("many", jsonLines(many(1200)));
    const [one, other] = await Promise.all([library.import([path]), second.import([path])]);
    expect(one.files[0].added + other.files[0].added).toBe(1200);
  });

  sharedTest("real abstracts and PubMed's own files go in whole", async () => {
    const { library } = await libraryOf();
    const paths = [
      "abstracts/lecanemab.jsonl.gz",
      "abstracts/medline-2000.jsonl.gz",
      "recordings/pubmed/efetch-twenty-records.xml",
    ];
    expect((await library.import(paths.map(sharedPath))).files).toMatchObject([
      { read: 207, added: 207, skipped: [] },
      { read: 1000, added: 926, skipped: [] },
      { read: 20, skipped: [] },
    ]);
  });
});
