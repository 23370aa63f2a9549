import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { createWorkspace } from "../support/cli.js";

const HEADER = "id,title,authors,year,journal,volume,pages\n";
const ASPIRIN = "Aspirin after minor stroke in older adults,Okafor B,2015,Stroke,12,101-109";
const FORMULA = "=Heparin dosing during dialysis in young children,Tanaka K,2016";

async function withExports() {
  const workspace = await createWorkspace();
  workspace.write("a.csv", `${HEADER}1,${ASPIRIN}\n2,${FORMULA},Blood,3,11-19\n`);
  workspace.write("b.csv", `${HEADER}1,${FORMULA},Kidney,40,S4\n9,${ASPIRIN}\n,${ASPIRIN}\n`);
  return { ...workspace, read: (name) => readFileSync(join(workspace.folder, name), "utf8") };
}

test("groups name every record, though ids clash or are missing", async () => {
  const { run } = await withExports();
  expect((await run(["dedupe", "a.csv", "b.csv", "--json"])).json()).toMatchObject({
    records: 5,
    groups: [["a.csv#1", "9", "b.csv:4"]],
    doubtful: [{ recordIds: ["2", "b.csv#1"], reason: "The journals differ" }],
  });
});

test("the merged file, the PRISMA counts and the doubtful pairs are written", async () => {
  const { run, read } = await withExports();
  const { stdout, status } = await run(["dedupe", "a.csv", "b.csv", "--out", "merged.ris"]);
  expect(status).toBe(0);
  expect(stdout).toContain("b.csv (csv): 3 records, 2 duplicates");
  expect(stdout).toContain("Records identified: 5\nDuplicate records removed: 2\nRecords to screen: 3");
  expect(read("merged.ris").match(/^TY/gm)).toHaveLength(3);
  expect(parse(read("merged.doubtful.csv"), { columns: true, bom: true })).toMatchObject([
    { pair: "1", journal: "Blood", title: expect.stringMatching(/^'=Heparin/) },
    { pair: "1", journal: "Kidney" },
  ]);
});

test.each([
  [["--out", "a.csv"], /one of the files to read/],
  [["--out", "link.csv"], /one of the files to read/],
  [["--out", "merged.xlsx"], /End its name in/],
  [["gone.ris"], /gone.ris: There is no such file/],
])("%j is refused, and the input stays", async (rest, message) => {
  const { run, read, folder } = await withExports();
  symlinkSync(join(folder, "a.csv"), join(folder, "link.csv"));
  const before = read("a.csv");
  expect(await run(["dedupe", "a.csv", ...rest])).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(read("a.csv")).toBe(before);
});
