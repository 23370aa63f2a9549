import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "csv-parse/sync";
import { marked } from "marked";
import { expect, test } from "vitest";
import { exportRun, RUN_FORMATS } from "../../../src/app/export-run.js";
import { renderDocx } from "../../../src/report/export/docx.js";
import { renderHtml } from "../../../src/report/export/html.js";
import { accessibilityFaults, browserTest, openPage, PHONE, scrollsSideways } from "../../support/browser.js";
import { createWorkspace, temporaryFolder } from "../../support/cli.js";
import { paper } from "../../support/evidence.js";
import { research } from "../setup.js";
import { awkwardRun, bodyOf, MARKUP, RECORDS, readDocx } from "./setup.js";

const sectionsOf = (markdown) => [...markdown.matchAll(/^###? (.*)/gm)].map(([, title]) => title);

browserTest("the HTML shows awkward text as text, and works on a phone and in the dark", async () => {
  const run = await awkwardRun();
  const file = join(temporaryFolder(), "report.html");
  writeFileSync(file, await bodyOf(run, "html"));
  const page = await openPage(pathToFileURL(file).href, PHONE);

  expect(await page.title()).toContain(`</title>${MARKUP}`);
  for (const place of ["h1", ".warning", "li:has(blockquote)", ".references"])
    expect(await page.locator(place).first().textContent()).toContain(MARKUP);
  expect(await page.locator("script, img, iframe, link, b, [src], [onerror]").count()).toBe(0);
  expect(await page.locator('a:not([href^="#ref-"], [href^="https://"])').count()).toBe(0);
  expect(await page.locator("h2, h3").allTextContents()).toEqual(sectionsOf(await bodyOf(run, "md")));
  expect(await page.locator("figure svg").textContent()).toContain("120/1020");
  expect(await scrollsSideways(page)).toBe(false);

  await page.locator("tr", { hasText: "50/350" }).locator(".cite").click();
  expect(await page.locator(":target").textContent()).toContain("Müller K");
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    expect(await accessibilityFaults(page)).toEqual([]);
  }
});

test("the Word file is well formed, with real headings, tables, links and the plot", async () => {
  const run = await awkwardRun();
  const markdown = await bodyOf(run, "md");
  const { zip, parts, text, all } = await readDocx(await bodyOf(run, "docx"));

  expect(text.split("\n")).toEqual(expect.arrayContaining(sectionsOf(markdown)));
  expect(all("w:pStyle").filter((style) => /^Heading[23]$/.test(style["w:val"]))).toHaveLength(
    sectionsOf(markdown).length,
  );
  expect(all("w:tbl")).toHaveLength(markdown.match(/^\| --- /gm).length);
  expect(text).toContain(`A model wrote ${MARKUP} <iframe>`);
  const anchors = new Set(all("w:hyperlink").flatMap((link) => link["w:anchor"] ?? []));
  expect(anchors).toEqual(new Set(all("w:bookmarkStart").map((mark) => mark["w:name"])));
  expect(new Set(all("w:bookmarkStart").map((mark) => mark["w:id"])).size).toBe(anchors.size);
  const links = parts["word/_rels/document.xml.rels"]
    .filter(({ TargetMode }) => TargetMode)
    .map(({ Target }) => Target);
  expect(links).toContain("https://pubmed.ncbi.nlm.nih.gov/90000002/");
  expect(links.filter((link) => !link.startsWith("https://"))).toEqual([]);
  expect(await zip.file(/\.svg$/)[0].async("string")).toContain("120/1020");
  expect((await zip.file(/\.png$/)[0].async("string")).slice(1, 4)).toBe("PNG");
  // A line height with no rule crops the plot in LibreOffice.
  const heights = Object.values(parts).flatMap((elements) => elements.filter((element) => element["w:line"]));
  expect(new Set(heights.map((element) => element["w:lineRule"]))).toEqual(new Set(["auto"]));
});

test("a link that is not http(s) and a model's code are written as text", async () => {
  const blocks = [
    { type: "paragraph", line: [{ link: "javascript:a()", text: "here" }] },
    { type: "code", text: "if (a < b)\u0000\n  </pre>" },
  ];
  const { text, all } = await readDocx(await renderDocx(blocks));

  expect(renderHtml(blocks)).toContain("<p>here</p>\n<pre><code>if (a &lt; b)\n  &lt;/pre&gt;</code></pre>");
  expect(text).toBe("\nhere\nif (a < b)  </pre>");
  expect([all("w:hyperlink").length, all("w:br").length]).toEqual([0, 1]);
});

test("the Markdown makes no markup of awkward text", async () => {
  const html = marked.parse(await bodyOf(await awkwardRun(), "md"));

  expect(html).toContain("&lt;script&gt;alert(1)");
  expect(html).not.toMatch(/<(?:script|img|iframe|b)\b|href="(?!https:)/);
});

test.each(["ris", "bibtex"])("%s holds the cited references, and import reads them back", async (format) => {
  const run = await awkwardRun();
  const { body, fileName } = await exportRun(run, format);
  const { write, run: cli } = await createWorkspace();
  write(fileName, body);

  const { files } = (await cli(["library", "import", fileName, "--json"])).json();
  const { stdout } = await cli(["library", "export", "--format", "jsonl"]);
  const read = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

  expect(files[0]).toMatchObject({ read: 3, added: 3, skipped: [] });
  expect(read.map(({ id }) => id).sort()).toEqual(["formula", "lines", "markup"]);
  for (const { id, content, citation } of RECORDS.slice(1, 3))
    expect(read.find((record) => record.id === id)).toMatchObject({
      content,
      citation: { ...citation, source: "library" },
    });
  expect(read.find(({ id }) => id === "markup").citation).toMatchObject({ title: expect.stringContaining(MARKUP) });
  expect(body).not.toContain("javascript:alert");
});

test("the CSV also lists what was fetched and set aside", async () => {
  const old = paper("old", "Sumatriptan in acute migraine, an early report", "It helped.", {
    citation: { date: "1991" },
  });
  const { run } = await research([...RECORDS, old], { exclude: ["90000002"], since: 2000 });
  const rows = parse(await bodyOf(run, "csv"), { bom: true, columns: true });

  expect(rows).toHaveLength(RECORDS.length + 1);
  expect(Object.fromEntries(rows.map((row) => [row.id, row]))).toMatchObject({
    formula: { used: "no", reason: "Excluded by you.", pmid: "90000002" },
    old: { used: "no", reason: expect.stringContaining("before the first year") },
  });
  expect(run.fetched.records - run.fetched.duplicates).toBe(rows.length);
});

test("the CSV says of every record whether it was used, and why", async () => {
  const run = await awkwardRun();
  const rows = parse(await bodyOf(run, "csv"), { bom: true, columns: true });
  const byId = Object.fromEntries(rows.map((row) => [row.id, row]));

  expect(rows).toHaveLength(RECORDS.length);
  expect(byId).toMatchObject({
    lines: { used: "yes", reason: expect.stringContaining("Counted in the answer. Pooled for mortality.") },
    retracted: { used: "no", reason: "Retracted.", reference: "" },
    elsewhere: { used: "no", reason: "Not counted in the answer: not about this question." },
    NCT90000001: { used: "yes", reason: expect.stringContaining("Among the registered trials") },
    markup: { url: "" },
  });
  expect(await bodyOf(run, "md")).toContain(`\n${byId.lines.reference}. Müller K.`);
});

test.each(["csv", "inputs"])("no cell of %s is a formula, at commas or at semicolons", async (format) => {
  const body = await bodyOf(await awkwardRun(), format);

  expect(body).toContain("'=cmd");
  expect(
    parse(body, { bom: true })
      .flat()
      .filter((cell) => /^[\s\p{Cc}]*[=+@-]/u.test(cell)),
  ).toEqual([]);
  expect(body).not.toMatch(/;"*[=+@-]/);
});

test("a run with no report exports what it found, under a name that is safe in a header", async () => {
  const run = { ...(await awkwardRun()), status: "interrupted", stopReason: "interrupted", report: null };
  const results = await Promise.allSettled(RUN_FORMATS.map((format) => exportRun(run, format)));
  const { md, html, docx, ris, bibtex, csv, inputs } = Object.fromEntries(
    RUN_FORMATS.map((name, at) => [name, results[at]]),
  );

  for (const { value } of [md, html, docx, csv]) expect(value.fileName).toMatch(/^does-sumatriptan[a-z\d-]+\.[a-z]+$/);
  expect(html.value.body).toContain("No report.");
  expect(csv.value.body).toContain("The run has no report.");
  for (const { reason } of [ris, bibtex, inputs]) expect(reason.name).toBe("InputError");
});
