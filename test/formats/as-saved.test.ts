import { expect, test } from "vitest";
import { readSaved } from "./documents.js";

const green = (text) => `\u001b[32m${text}\u001b[0m`;

test.each([
  ["RIS copied from a terminal", "a.ris", `TY  - JOUR\n${green("TI  - Coffee")}\nPM  - 31234567\nER  -\n`],
  ["MEDLINE pasted from a page", "a.nbib", "PMID-\u00a031234567\nTI\u00a0\u00a0-\u00a0Coffee\n"],
  ["MEDLINE from a word processor", "a.nbib", "PMID– 31234567\nTI  – Coffee\n"],
  ["CSV with padding and a grouped PMID", "a.csv", 'title,year,pmid\nCoffee\0,2019,"31,234,567"\n'],
  ["CSV from a German spreadsheet", "a.csv", "title;year;pmid\nCoffee;2019;31.234.567\n"],
  [
    "JSON Lines from Python",
    "a.jsonl",
    '{"title": "Coffee", "abstract": "Say \\"NaN\\".", "year": NaN, "pmid": 31234567}',
  ],
  ["JSON Lines with colours", "a.jsonl", JSON.stringify({ title: green("Coffee"), pmid: 31234567 })],
  ["notes with trailing spaces", "a.md", "--- \ntitle: Coffee  \npmid: 31234567 \n--- \n\nSleep fell.  \n"],
])("%s gives its title and PMID", async (_, name, content) => {
  expect(JSON.stringify(await readSaved(name, content))).toMatch(/"title":"Coffee",.*"pmid":"31234567"/);
});
