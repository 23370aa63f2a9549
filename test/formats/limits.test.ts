import { expect, test } from "vitest";
import { InputError } from "../../src/domain/errors.js";
import { bibtexReader } from "../../src/formats/bibtex.js";
import { cslJsonReader } from "../../src/formats/csl-json.js";
import { endnoteXmlReader } from "../../src/formats/endnote-xml.js";
import { jatsReader } from "../../src/formats/jats.js";
import { jsonLinesReader } from "../../src/formats/json-lines.js";
import { markdownReader } from "../../src/formats/prose.js";
import { pubmedReader } from "../../src/formats/pubmed-reader.js";
import { risReader } from "../../src/formats/ris.js";

const WORDS = "aspirin lowered pain ".repeat(50);

test.for([
  ["a line", jsonLinesReader, '{"title":"', WORDS, "5,000,000 characters"],
  ["a note", markdownReader, "# Notes\n", WORDS, "5,000,000 characters"],
  ["a RIS field", risReader, "TY  - JOUR\nAB  - ", `${WORDS}\n`, "10,000,000 characters"],
  ["a RIS record", risReader, "TY  - JOUR\n", "KW  -\n", "200,000 fields"],
  ["a BibTeX entry", bibtexReader, "@article{a, title = {", `${WORDS}\n`, "10,000,000 characters"],
  ["a CSL-JSON record", cslJsonReader, '[{"title":"', WORDS, "10,000,000 characters"],
  ["an EndNote record", endnoteXmlReader, "<xml><records><record>", WORDS, "10,000,000 characters"],
  ["a PubMed record", pubmedReader, "<PubmedArticleSet><PubmedArticle>", "<b>1</b>", "500,000 tags"],
  ["the text after an article", jatsReader, "<article><body><p>Pain fell.</p></body></article>", WORDS, "50,000,000"],
])("%s that never ends is refused at its limit", async ([, reader, start, unit, limit]) => {
  async function* endless() {
    const chunk = unit.repeat(Math.ceil(500_000 / unit.length));
    yield start;
    while (true) yield chunk;
  }
  const readAll = async () => {
    for await (const _entry of reader.read(endless(), { name: "endless" }));
  };
  const error = await readAll().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(limit);
});
