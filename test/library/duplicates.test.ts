import fc from "fast-check";
import { expect } from "vitest";
import { paper } from "../support/evidence.js";
import { jsonLines, onBothDatabases } from "./setup.js";

const title = "Aspirin for preventing bleeding after minor stroke in older adults";
const ROW = { title, authors: ["Okafor B"], year: 2015, journal: "Stroke", volume: 12, pages: "101-109" };
const all = (library) => library.list({ limit: 5000 });

onBothDatabases(({ test, libraryOf }) => {
  test("copies with no identifier in common are merged across files, and both files are named", async () => {
    const { library, write } = await libraryOf();
    await library.import([write("a.jsonl", jsonLines([{ ...ROW, pmid: 5 }]))]);
    const copy = { ...ROW, title: title.toUpperCase(), doi: "10.1/a", abstract: "Haematomas were rare." };
    expect((await library.import([write("b.jsonl", jsonLines([copy]))])).files).toMatchObject([{ duplicates: 1 }]);
    expect(await library.search("haematomas", { keyword: true })).toMatchObject([
      {
        id: "pmid:5",
        origins: [{ from: "a.jsonl" }, { from: "b.jsonl", gave: ["doi", "content"], differs: { title: copy.title } }],
      },
    ]);
  });

  test("a record with both identifiers joins two stored ones", async () => {
    const { library, importRows } = await libraryOf([
      { title: "Aspirin", doi: "10.1/a" },
      { title: "Aspirin", pmid: 5 },
    ]);
    await importRows([{ title: "Aspirin", pmid: 5, doi: "10.1/a" }]);
    expect(await library.search("aspirin", { keyword: true })).toMatchObject([
      { id: "pmid:5", citation: { doi: "10.1/a" } },
    ]);
  });

  test("a supplement's abstracts keep apart under their one DOI, and each finds its copy", async () => {
    const abstracts = Array.from({ length: 90 }, (_, n) => ({
      ...ROW,
      title: `${title} at site ${n}`,
      pages: `S${n + 1}`,
      doi: "10.1/s",
    }));
    const { library, importRows } = await libraryOf(abstracts);
    expect(await importRows(abstracts.map((row) => ({ ...row, abstract: "More." })))).toMatchObject({ added: 0 });
    expect(new Set((await all(library)).map(({ id }) => id)).size).toBe(90);
  });

  test.each([
    ["its title", { title }],
    ["its DOI", { title: "Microsoft Word - final", doi: "10.1/a" }],
  ])("a full text joins its export record by %s, and the export's fields win", async (_by, guessed) => {
    const passages = [{ location: "page 1", text: `${title}\nBola Okafor\nWe enrolled 200 adults.` }];
    const { library, importRows } = await libraryOf([paper("pdf", "", "", { citation: guessed, passages })]);
    await importRows([{ ...ROW, doi: "10.1/a" }]);
    expect(await all(library)).toMatchObject([{ citation: { title, journal: "Stroke" }, passages }]);
  });

  test("a removed record can be imported again, also after its key has gone to another", async () => {
    const { library, importRows } = await libraryOf([{ ...ROW, pmid: 5 }]);
    await library.remove(["5"]);
    await importRows([{ title: "Heparin" }]);
    expect(await importRows([{ ...ROW, pmid: 5 }])).toMatchObject({ added: 1 });
  });

  test("a file that fails on its encoding half-way can be imported again with the right one", async () => {
    const { library, write } = await libraryOf();
    const rows = [
      ...Array.from({ length: 4000 }, (_, n) => ({ title: `Aspirin in cohort number ${n}` })),
      { title: "Ménière" },
    ];
    const path = write("latin.jsonl", Buffer.from(jsonLines(rows), "latin1"));
    const [failed] = (await library.import([path])).files;
    expect(failed.error).toContain("--encoding");
    expect(failed.added).toBeGreaterThan(0);
    await library.import([path], { encoding: "latin1" });
    expect(await library.count()).toBe(rows.length);
  });

  test("importing any file again changes nothing", async () => {
    const sometimes = (...values) => fc.constantFrom(undefined, ...values);
    const row = fc.record({
      title: fc.constantFrom(title, `${title}: a cohort study`, "Editorial"),
      authors: sometimes(["Okafor B"], ["Tanaka K"]),
      year: sometimes(2015, 2016),
      journal: sometimes("Stroke"),
      volume: sometimes(12),
      pages: sometimes("101-109", "S4"),
      pmid: sometimes(1, 2),
      doi: sometimes("10.1/a", "10.1/b"),
    });
    const file = fc.array(row, { minLength: 1, maxLength: 8 });
    const { library, write } = await libraryOf();
    await fc.assert(
      fc.asyncProperty(file, file, async (first, second) => {
        await library.remove((await all(library)).map(({ id }) => id));
        const paths = [write("a", jsonLines(first)), write("b", jsonLines(second))];
        await library.import(paths);
        const before = await all(library);
        expect((await library.import(paths)).files).toMatchObject([{ added: 0 }, { added: 0 }]);
        expect(await all(library)).toEqual(before);
      }),
      { seed: 20_150, numRuns: 60 },
    );
  }, 60_000);
});
