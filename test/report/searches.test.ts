import { expect, test } from "vitest";
import { renderMarkdown } from "../../src/index.js";
import { openApp, POSITIVE, QUESTION, toolGiving } from "../research/setup.js";
import { SEPSIS_QUESTION, VELOSTATIN } from "../runs/bundle-setup.js";
import { study } from "../support/registered-trials.js";

function appendixOf(run) {
  const text = renderMarkdown(run).split("## Searches")[1];
  const [header, , ...lines] = text.match(/^\|.*/gm).map((line) => line.slice(2, -2).split(" | "));
  return { text, rows: lines.map((cells) => Object.fromEntries(header.map((title, at) => [title, cells[at]]))) };
}

test("the appendix names each database, and gives each query with the limits that were really sent", async () => {
  const { app, services } = await openApp({ trials: [study(1)] });
  const run = await app.research(QUESTION, { since: 2012 });
  const { text, rows } = appendixOf(run);

  const today = run.searches[0].at.slice(0, 10);
  expect(text).toMatch(/- PubMed \(NLM.*\n- Europe PMC \(EMBL-EBI.*\n- ClinicalTrials.gov \(NLM/);
  expect(text).toContain(`searches on ${today} (UTC)`);

  const sent = services.requests.filter(({ path }) => path.endsWith("esearch.fcgi"));
  expect(new Set(sent.map(({ params }) => `${params.get("mindate")} ${params.get("sort")}`)).size).toBe(3);
  for (const { params } of sent) {
    const limits = [params.has("mindate") && "from 2012", params.get("sort") === "pub_date" && "newest first"];
    const row = { Source: "PubMed", Query: `\`${params.get("term")}\``, Limits: limits.filter(Boolean).join(", ") };
    expect(rows).toContainEqual(expect.objectContaining(row));
  }
  expect(rows).toContainEqual(expect.objectContaining({ Source: "PubMed", For: "Topic", Hits: "3", Read: "3" }));
  expect(rows).toContainEqual(expect.objectContaining({ For: "Registered trials", Limits: "", Hits: "1" }));
});

test("it says in which direction and where citations were followed", async () => {
  const { app } = await openApp({ papers: VELOSTATIN });
  const { text, rows } = appendixOf(await app.research(SEPSIS_QUESTION, { mode: "deep", sources: ["europepmc"] }));
  expect(text).toContain("Citations were followed one step backward (Europe PMC) and forward (Europe PMC)");
  expect(rows).toContainEqual(
    expect.objectContaining({ For: "Cited by key papers", Query: expect.stringContaining("pmid:1") }),
  );
});

test("it counts the duplicates, tells of a failed source, and dates each search if their days differ", async () => {
  const broken = toolGiving(() => Promise.reject(new Error("Down.")), "other");
  const tools = [toolGiving(POSITIVE), broken];
  const { app } = await openApp({ tools });
  const run = await app.research(QUESTION);
  const returned = tools[0].search.mock.calls.length * 4;
  const { text, rows } = appendixOf(run);

  expect(text).toContain(`returned ${returned} records. Removing ${returned - 4} duplicates left 4.`);
  expect(text).toMatch(/- other \(the user's own tool\): (\d+) searches on .*, of which \1 failed\./);
  expect(text).toContain("No citations were followed.");
  expect(Object.keys(rows[0])).toEqual(["Source", "For", "Query", "Hits", "Read"]);

  run.searches[0].at = "2020-02-29T23:59:00.000Z";
  expect(appendixOf(run).rows[0].Date).toBe("2020-02-29");
});
