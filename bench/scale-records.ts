// Made-up records for bench/scale.ts. They are built from real sentences, so words are as common as they really are.
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { readSharedRows } from "../test/support/shared-data.js";

const papers = readSharedRows("retrieval/scifact-corpus.jsonl.gz");
const sentences: string[] = papers.flatMap(({ abstract }) => abstract.split(/(?<=\.) (?=[A-Z])/));
const titles: string[][] = papers.map(({ title }) => title.split(" "));

export const queries: string[] = readSharedRows("retrieval/scifact-queries.jsonl.gz").flatMap(({ query }, index) =>
  index % 4 === 0 ? query : [],
);

/** Random choices that are the same each time for one `number`. */
function pickerFor(number: number): <Item>(items: readonly Item[]) => Item {
  let state = Math.imul(number + 1, 0x9e3779b1);
  return (items) => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x297a2d39;
    return items[(state >>> 8) % items.length];
  };
}

/** A paper with a PMID and an abstract. */
export function paper(number: number) {
  const pick = pickerFor(number);
  const halfTitle = (): string => pick(titles).slice(0, 6).join(" ");
  const author = (): string => `${pick(pick(titles))} A`;
  return {
    pmid: String(10_000_000 + number),
    title: `${halfTitle()} ${halfTitle()}`,
    abstract: Array.from({ length: 8 }, () => pick(sentences)).join(" "),
    authors: [author(), author(), author()],
    year: 1990 + (number % 35),
  };
}

/** With no identifier to go by, as some databases export them. No two numbers share a volume and a page. */
function reference(number: number) {
  const { title, authors } = paper(number);
  const [volume, page] = [1 + (number % 100), 11 + 4 * Math.floor(number / 100)];
  return { title, authors, year: 1920 + volume, journal: "Blood", volume, pages: `${page}-${page + 3}` };
}

/** Each number gives another work. The last two put them all in one of the matcher's blocks. */
export const SHAPES = {
  "varied references": reference,
  'all titled "Editorial", by one author': (number: number) => ({
    ...reference(number),
    title: "Editorial",
    authors: ["Wang Y"],
  }),
  "one first author, opening and year": (number: number) => ({
    ...reference(number),
    title: `Case records of the hospital. Case ${number}: ${reference(number).title}`,
    authors: ["Wang Y"],
    year: 2020,
  }),
};

export async function writeRecords(path: string, count: number, make: (number: number) => object): Promise<void> {
  function* lines(): Generator<string> {
    for (let number = 0; number < count; number++) yield `${JSON.stringify(make(number))}\n`;
  }
  await pipeline(lines, createWriteStream(path));
}
