import { expect, onTestFinished, test } from "vitest";
import { CrossrefClient } from "../../src/sources/crossref.js";
import { createWorkspace, PAPERS, QUESTION } from "../support/cli.js";
import { sharedTest } from "../support/needs.js";
import { readSharedText } from "../support/shared-data.js";
import { startStandIn } from "../support/stand-in.js";

const doi = (index) => `10.5555/Trial.${index}`;
const papers = PAPERS.map((paper, index) => ({ ...paper, doi: doi(index) }));
const work = (index, ...types) => ({
  DOI: doi(index).toLowerCase(),
  "updated-by": types.map((type) => ({ type, DOI: `10.5555/notice.${index}` })),
});

async function research(workspace, ...flags) {
  const run = JSON.parse((await workspace.run(["research", QUESTION, "--json", ...flags])).stdout);
  return { run, markdown: (await workspace.run(["runs", "show", run.id])).stdout };
}

test("a retraction that only Crossref knows of takes the paper out, and other notices are flagged", async () => {
  const works = [
    work(0, "retraction", "retraction"),
    work(1, "expression_of_concern"),
    work(2, "correction", "partial_retraction"),
    work(3, "new_version"),
  ];
  const workspace = await createWorkspace({ papers, works });
  const { run, markdown } = await research(workspace);
  expect(run.report.retracted).toEqual(["pmid:90000001"]);
  expect(JSON.stringify([run.report.claims, run.assessment])).not.toContain("oral route");
  for (const flag of ["Retracted.", "Expression of concern.", "Corrected.", "Notice: partial retraction."])
    expect(markdown.split(`**${flag}**`)).toHaveLength(2);
  expect(markdown).not.toContain("could not be checked");
  expect(workspace.services.requests.filter(({ service }) => service === "crossref")).toHaveLength(1);
});

test("the answer falls with the papers that it rested on", async () => {
  const works = papers.map((_, index) => work(index, "retraction"));
  const { run } = await research(await createWorkspace({ papers, works }));
  expect([run.assessment.answer, run.report.answer]).toEqual(["insufficient", "insufficient"]);
});

test("a failed check is a warning, and the papers count as unchecked", async () => {
  const workspace = await createWorkspace({ papers });
  workspace.services.fail("crossref", 503);
  const { run, markdown } = await research(workspace);
  expect(run.warnings).toEqual([expect.stringMatching(/retraction check failed for 4 papers.*HTTP 503/)]);
  expect(markdown).toContain("4 of the 4 papers used could not be checked");
});

test("imported papers are checked too, except offline, where the report says so", async () => {
  const workspace = await createWorkspace({ papers: [], works: [work(0, "retraction"), work(1), work(2)] });
  workspace.write("mine.jsonl", papers.map((paper) => JSON.stringify(paper)).join("\n"));
  await workspace.run(["library", "import", "mine.jsonl"]);
  const offline = await research(workspace, "--offline");
  expect(offline.markdown).toContain("offline, so the papers were not checked for retractions");
  expect(workspace.services.requests).toEqual([]);
  const { run, markdown } = await research(workspace, "--sources", "library");
  expect(run.report.retracted).toEqual(["pmid:90000001"]);
  expect(markdown).toContain("1 of the 3 papers used could not be checked");
});

async function clientOf(reply) {
  const server = await startStandIn(reply);
  onTestFinished(server.close);
  return new CrossrefClient({ baseUrl: server.url });
}

test("a DOI with a comma is fetched alone, and a malformed or unknown one spoils no other", async () => {
  const workspace = await createWorkspace({ works: [work(0), work("a,b", "retraction")] });
  const client = new CrossrefClient({ baseUrl: workspace.services.env.CROSSREF_BASE_URL });
  expect(await client.noticesFor([doi(0), doi("a,b"), doi("c,d"), doi(9), "n/a"])).toEqual({
    "10.5555/trial.0": [],
    "10.5555/trial.a,b": [{ kind: "retraction", reference: "doi:10.5555/notice.a,b" }],
  });
});

test("a reply that cannot be read is a failure, never a clean record", async () => {
  const client = await clientOf(() => ({ json: { message: { items: [{ DOI: doi(0), "updated-by": "yes" }] } } }));
  await expect(client.noticesFor([doi(0)])).rejects.toThrow(/damaged reply/);
});

sharedTest("in the recordings, neither a new version nor a notice itself is marked", async () => {
  const read = (name) => JSON.parse(readSharedText(`recordings/crossref/${name}.json`));
  const items = [read("work-update-to-and-updated-by").message, read("item-correction-notice")];
  const client = await clientOf(() => ({ json: { message: { items } } }));
  const dois = items.map(({ DOI }) => DOI.toLowerCase());
  expect(await client.noticesFor(dois)).toEqual(Object.fromEntries(dois.map((each) => [each, []])));
});
