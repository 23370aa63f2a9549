import { expect, test } from "vitest";
import { createWorkspace, PAPERS } from "../support/cli.js";

const RIS = "TY  - JOUR\nTI  - =Café sleep\nAU  - Müller, Anna\nPY  - 1999\nM3  - Retracted\nN1  - Included\nER  - \n";

test.each(["ris", "bibtex", "csv", "csl-json", "jsonl"])("a library survives an export as %s", async (format) => {
  const { run, write, importPapers, folder } = await createWorkspace();
  await importPapers();
  write("more.ris", RIS);
  await run(["library", "import", "more.ris"]);
  const before = (await run(["library", "list", "--json"])).json();
  const elsewhere = { DEEPCRITICAL_HOME: `${folder}/other` };

  expect((await run(["library", "export", "--format", format, "--out", "all"])).status).toBe(0);

  expect((await run(["library", "import", "all", "--json"])).json().files).toMatchObject([
    { format, read: 5, added: 0 },
  ]);
  await run(["library", "import", "all"], elsewhere);
  expect((await run(["library", "list", "--json"], elsewhere)).json()).toEqual(before);
  expect(before.at(-1)).toMatchObject({ retracted: true, otherFields: { N1: "Included" } });
});

test("records are listed, searched by year and removed", async () => {
  const { run, importPapers } = await createWorkspace();
  await importPapers();

  const page = await run(["library", "list", "--offset", "1", "--max", "1"]);
  expect(page.stdout).toBe(`pmid:90000002\tAuthor1 A 2013\t${PAPERS[1].title}\n`);
  const hits = await run([
    "library",
    "search",
    "migraine",
    "--since",
    "2011",
    "--until",
    "2015",
    "--keyword",
    "--json",
  ]);
  expect(hits.json().map(({ id }) => id)).toEqual(["pmid:90000002"]);

  const removal = await run(["library", "remove", "pmid:90000002", "90000003", "pmid:7"]);
  expect(removal).toMatchObject({
    status: 2,
    stdout: "Removed 2 records.\n",
    stderr: expect.stringContaining("pmid:7"),
  });
  expect((await run(["library", "export"])).stdout.match(/^PM {2}- \d+/gm)).toEqual([
    "PM  - 90000001",
    "PM  - 90000004",
  ]);
});

test("a file in another encoding is refused until the encoding is named", async () => {
  const { run, write } = await createWorkspace();
  write("old.ris", Buffer.from(RIS, "latin1"));

  for (const flags of [[], ["--encoding", "klingon"]]) {
    const refused = await run(["library", "import", "old.ris", ...flags]);
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("--encoding") });
  }
  expect((await run(["library", "import", "old.ris", "--encoding", "latin1"])).status).toBe(0);
  expect((await run(["library", "list"])).stdout).toContain("Müller A 1999\t[RETRACTED] =Café sleep");
});
