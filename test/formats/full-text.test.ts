import { describe, expect, test } from "vitest";
import { readJats } from "../../src/formats/jats.js";
import { sharedTest } from "../support/needs.js";
import { readSharedRows, readSharedText, sharedPath } from "../support/shared-data.js";
import { pdfOf, readPath, readSaved } from "./documents.js";

const outlineOf = ({ passages }) => passages.map(({ location, part, text }) => [location, part, text]);

describe("JATS", () => {
  const article = (ids) => `<article><front><article-meta>${ids}
    <title-group><article-title>Zinc for colds<xref ref-type="fn">*</xref></article-title></title-group>
    <contrib-group><contrib><name><surname>Ames</surname><given-names>Bo C</given-names></name></contrib>
      <contrib contrib-type="editor"><name><surname>Cole</surname></name></contrib></contrib-group>
    <pub-date pub-type="pmc-release"><year>2022</year></pub-date><pub-date pub-type="epub"><year>2020</year></pub-date>
    <abstract abstract-type="teaser"><p>Read on.</p></abstract>
    <abstract><sec><title>Results</title><p>It did <bold>not</bold> help (P&gt;0.05).</p></sec></abstract>
    </article-meta></front><body>
    <sec><title>Background</title><p>Colds last 7&ndash;10 days.<sup><xref ref-type="bibr">2</xref></sup> They cost 10<sup>6</sup>.</p></sec>
    <sec><title>Results</title><sec><title>Harms</title><p>Nausea was rare.<table-wrap><label>Table 1</label>
      <table><thead><tr><th rowspan="2">Harm</th><th colspan="2">Arm</th></tr><tr><th>Zinc</th><th>Placebo</th></tr></thead>
      <tbody><tr><td>Nausea</td><td>1</td><td>2</td></tr></tbody></table></table-wrap></p></sec></sec>
    </body><back><ref-list><ref><mixed-citation>Dunn. <pub-id pub-id-type="doi">10.1/cited</pub-id></mixed-citation></ref></ref-list></back>
    <sub-article><front-stub><article-id pub-id-type="doi">10.1/review</article-id></front-stub></sub-article></article>`;

  test("an article keeps its sections and tables, and takes no other paper's id", () => {
    const record = readJats(`<?xml version="1.0"?><!DOCTYPE article PUBLIC "a" "b.dtd">${article("")}`);
    expect(record.citation).toEqual({ source: "library", title: "Zinc for colds", authors: ["Ames BC"], date: "2020" });
    expect(record.content).toBe("RESULTS: It did not help (P>0.05).");
    expect(outlineOf(record).slice(2)).toEqual([
      ["Background", "introduction", "Colds last 7–10 days [2]. They cost 10⁶."],
      ["Results / Harms", "results", "Nausea was rare."],
      ["Table 1", "table", "Table 1\nHarm | Arm | Arm\nHarm | Zinc | Placebo\nNausea | 1 | 2"],
      ["References", "references", "Dunn. 10.1/cited"],
    ]);
  });

  test("a set gives each article, and a cut-off file names its line", async () => {
    const set = [1, 2].map((pmid) => article(`<article-id pub-id-type="pmid">${pmid}</article-id>`)).join("");
    const { records } = await readSaved("set.xml", `<pmc-articleset>${set}</pmc-articleset>`);
    expect(records.map(({ id }) => id)).toEqual(["pmid:1", "pmid:2"]);
    await expect(readSaved("cut.xml", article("").slice(0, 200))).rejects.toThrow(/Line 3: malformed or cut-off/);
  });

  sharedTest("real articles have an abstract, and every table is kept", () => {
    for (const { xml, pmcid } of readSharedRows("appraisal/rct-articles.jsonl.gz")) {
      const { content, passages } = readJats(xml);
      expect(content.length, pmcid).toBeGreaterThan(300);
      expect(
        passages.some(({ part }) => part === "table"),
        pmcid,
      ).toBe(xml.includes("<table-wrap>"));
    }
    expect(readJats(readSharedText("recordings/europepmc/fulltext-PMC8118396.xml")).citation).toMatchObject({
      pmcid: "PMC8118396",
      doi: "10.1080/23802359.2021.1911705",
    });
  });
});

describe("PDF", () => {
  const head = (page) => [`J Colds 2019;4:${page} doi:10.1000/own`, 770, 8];

  test("a sentence survives a hyphen, a footnote, a page break and a running head", async () => {
    const first = [
      head(1),
      ["Zinc for the common cold", 700, 18],
      ["Abstract", 660, 12],
      ["Zinc did not shorten colds.", 640],
      ["Results", 600, 12],
      ["Among non-", 580],
      ["smokers the dura-", 568],
      ["tion of a cold was the", 556],
      ["Funded by nobody", 100, 7],
    ];
    const second = [
      head(2),
      ["same in both groups. Nausea was rare.", 700],
      ["References", 660, 12],
      ["1. Dunn 1999. doi:10.1000/cited", 640],
    ];
    const { record } = await readSaved("paper.bin", pdfOf([first, second]));
    expect(record.citation).toMatchObject({ title: "Zinc for the common cold", date: "2019", doi: "10.1000/own" });
    expect(record.content).toBe("Zinc did not shorten colds.");
    expect(outlineOf(record).filter(([, part]) => part === "results")).toEqual([
      ["page 1", "results", "Among non-smokers the duration of a cold was the same in both groups."],
      ["page 2", "results", "Nausea was rare."],
    ]);
  });

  test("a DOI among the references is not the paper's own", async () => {
    const page = [
      ["A letter about zinc and colds", 700, 18],
      ["References", 660, 12],
      ["doi:10.1000/cited", 640],
    ];
    expect((await readSaved("letter.pdf", pdfOf([page]))).record.citation.doi).toBeUndefined();
  });

  const locked = `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${"ab".repeat(32)}> /U <${"cd".repeat(32)}> >> /ID [<01> <01>]`;
  test.each([
    [/no text.*OCR/, pdfOf([[], [["2", 20]]])],
    [/encrypted/, pdfOf([[["Secret", 700]]], locked)],
    [/damaged/, pdfOf([[["Cut short", 700]]]).slice(0, 80)],
    [/more than 2,000 pages/, pdfOf(Array(2001).fill([]))],
  ])("an unreadable file gets its cause: %s", async (cause, file) => {
    await expect(readSaved("paper.pdf", file)).rejects.toThrow(cause);
  });

  sharedTest("real papers give their own title, year, DOI and abstract", async () => {
    const expected = JSON.parse(readSharedText("exports/expected.json"));
    for (const name of ["bmj_rct_2015.pdf", "bmc_protocol_2019.pdf"]) {
      const { record } = await readPath(sharedPath(`exports/${name}`));
      const { title, year, doi } = expected[name].first;
      expect(record.citation).toMatchObject({ title, doi, date: String(year) });
      expect(record.content).toMatch(/^(?:OBJECTIVE|Background): .*\nTrial registration: [^\n]*$/is);
      expect(record.passages.filter(({ part }) => part === "references").length).toBeGreaterThan(1);
    }
  });
});

describe("prose", () => {
  test("Markdown's headings are sections, and its marks are dropped", async () => {
    const text =
      "# Zinc notes\r\n\r\n## Summary\r\nIt did **not**\r\nhelp.\r\n\r\n## Discussion\r\n### Main findings\r\nSee [this](http://a.test), 2*3*4 and IL_6.";
    const { record } = await readSaved("notes.md", text);
    expect(record).toMatchObject({ content: "It did not help.", citation: { title: "Zinc notes" } });
    expect(outlineOf(record)[1]).toEqual(["Main findings", "discussion", "See this, 2*3*4 and IL_6."]);
  });

  test("text without an abstract has its opening passage as content", async () => {
    const { record } = await readSaved(
      "notes.txt",
      "Zinc notes\n\nColds are\ncommon.\n\nRESULTS\nZinc did not help.\n",
    );
    expect(record).toMatchObject({ content: "Colds are common.", citation: { title: "Zinc notes" } });
    expect(outlineOf(record)[1]).toEqual(["RESULTS", "results", "Zinc did not help."]);
  });

  test("prose is taken only from .txt and .md, and only up to its limit", async () => {
    await expect(readSaved("notes.log", "Colds are common.")).rejects.toThrow(/no format/);
    await expect(readSaved("long.txt", "Colds. ".repeat(800_000))).rejects.toThrow(/5,000,000 characters/);
  });
});
