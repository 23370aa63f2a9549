import { readFileSync } from "node:fs";
import { expect, onTestFinished } from "vitest";
import {
  accessibilityFaults,
  ask,
  browserTest,
  button,
  openApp,
  PHONE,
  scrollsSideways,
  shownRun,
} from "../support/browser.js";
import { startOpenTargets } from "../support/open-targets-stand-in.js";
import { DISEASE, DRUGS, deathsTrial, FAILED_TRIAL, MIGRAINE, QUESTION, UNREPORTED } from "./studies.js";

const section = (page, name) => page.locator("section", { has: page.getByRole("heading", { name, exact: true }) });
const citation = (page, where, name) =>
  section(page, where).getByRole("button", { name: new RegExp(`^Source \\d+: ${name}`) });
const marks = (page) => page.getByRole("dialog").locator("mark");
const hasFocus = (element) => element.evaluate((node) => node === document.activeElement);
const studyNames = (page) => page.locator(".study-name").allTextContents();

const isOnScreen = (element) =>
  element.evaluate((node) => {
    const [{ left, top, width, height }] = node.getClientRects();
    return document.elementFromPoint(left + width / 2, top + height / 2) === node;
  });

async function openReport(options = {}) {
  const app = await openApp({ ...MIGRAINE, ...options });
  await ask(app.page, QUESTION);
  await app.page.getByRole("article").waitFor();
  return app;
}

async function expectAccessible(page) {
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    expect(await accessibilityFaults(page), colorScheme).toEqual([]);
  }
}

browserTest("a report leads with its answer, draws its figures, and downloads in each format", async () => {
  const { page } = await openReport();
  expect(await page.getByRole("heading", { level: 1 }).allTextContents()).toEqual([QUESTION]);
  const lead = page.getByRole("region", { name: "Answer" });
  expect(await lead.innerText()).toMatch(/^Yes:.*Certainty: .*Missing results: 1 of 4 registered trials/s);
  expect(await isOnScreen(lead.getByText("Missing results:"))).toBe(true);

  expect(await page.getByRole("group", { name: /^Forest plot/ }).textContent()).toMatch(/Alpha 2019.*70\/1200/s);
  expect(await page.getByRole("list", { name: "No results found" }).textContent()).toMatch(
    new RegExp(`^${UNREPORTED} 2013-01 to 2017-03, 510 patients$`),
  );
  expect(await section(page, "From found to cited").innerText()).toMatch(/7 Records read.*3 Studies counted/s);
  await page.getByText(/searches, with each query/).click();
  await expectAccessible(page);

  const formats = {
    HTML: [".html", "<svg"],
    Word: [".docx", "word/document.xml"],
    Markdown: [".md", `# ${QUESTION}`],
    RIS: [".ris", "TY  - JOUR"],
    BibTeX: [".bib", "@article"],
    "Records CSV": [".csv", UNREPORTED],
    "Figures CSV": [".csv", "70,1200,140,1200"],
  };
  for (const [name, [ending, content]] of Object.entries(formats)) {
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
    expect(download.suggestedFilename()).toContain(ending);
    expect(readFileSync(await download.path(), "utf8")).toContain(content);
    await page.locator('[aria-label="Download"][aria-busy="false"]').waitFor();
  }
});

browserTest("a citation shows its own quote beside the claim, in one click or by keyboard", async () => {
  const { page } = await openReport();
  const finding = citation(page, "Findings", "Alpha");
  await finding.click();
  await marks(page).waitFor();
  expect(await marks(page).textContent()).toBe("Sumatriptan significantly reduced mortality in acute migraine.");
  expect([await isOnScreen(marks(page)), await isOnScreen(finding)]).toEqual([true, true]);
  expect(await page.getByRole("dialog").getByRole("link").getAttribute("href")).toContain("90000002");
  await expectAccessible(page);

  const figures = citation(page, "Figures pooled", "Alpha");
  await figures.press("Enter");
  await marks(page).getByText("70 of 1200").waitFor();
  expect(await marks(page).count()).toBe(1);
  expect(await page.getByRole("dialog").locator(":focus").count()).toBe(1);
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(await hasFocus(figures)).toBe(true);
});

browserTest("on a phone nothing scrolls sideways, and a source opens at its quote", async () => {
  const long = deathsTrial(90000004, "Long", 2020, 500, 40);
  long.abstract = `BACKGROUND: ${"Headache clinics differ in how they work. ".repeat(80)}\n${long.abstract}`;
  const { page } = await openReport({ papers: [...MIGRAINE.papers, long], browser: PHONE });
  await button(page, "Enlarge the plot").click();
  await page.getByText(/searches, with each query/).click();
  expect(await scrollsSideways(page)).toBe(false);
  await expectAccessible(page);

  const figures = citation(page, "Figures pooled", "Long");
  await figures.click();
  await marks(page).waitFor();
  expect(await isOnScreen(marks(page))).toBe(true);
  await expectAccessible(page);
  await button(page, "Close").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(await hasFocus(figures)).toBe(true);
});

browserTest("studies sort, and running again without one keeps the rest of the request", async () => {
  const { page, url } = await openApp({ papers: MIGRAINE.papers });
  const request = { question: QUESTION, since: 2005, include: ["90000002", "90000003"], importantEffect: 0.1 };
  const started = await fetch(`${url}/api/runs`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  });
  await page.goto(`${url}/#/runs/${(await started.json()).id}`);

  await button(page, "Participants").click();
  await page.locator('[aria-sort="descending"]').waitFor();
  expect(await studyNames(page)).toEqual(["Alpha 2019", "Beta 2016", "Gamma 2011"]);
  await page.keyboard.press("Enter");
  await page.locator('[aria-sort="ascending"]').waitFor();
  expect(await studyNames(page)).toEqual(["Gamma 2011", "Beta 2016", "Alpha 2019"]);

  await page.getByLabel("Exclude Alpha 2019").check();
  await button(page, "Run again without 1 study").click();
  await page.getByText("2 studies read").waitFor();
  expect((await studyNames(page)).sort()).toEqual(["Beta 2016", "Gamma 2011"]);
  expect(await page.getByText("1 record excluded by you").count()).toBe(1);
  expect((await shownRun(page)).request).toMatchObject({ ...request, include: ["90000003"] });
  await page.goBack();
  await page.getByText("3 studies read").waitFor();
});

browserTest("the demo runs again on its sample library, without the largest trial", async () => {
  const { page } = await openApp();
  await button(page, "Run the demo").click();
  await page.getByLabel("Exclude RECOVERY").check();
  await button(page, "Run again without 1 study").click();
  await page.getByText("7 studies read").waitFor();
  expect(await page.getByRole("group", { name: /^Forest plot/ }).textContent()).not.toContain("RECOVERY");
});

browserTest("repurposing ranks its candidates, and a failed one leads to the quote against it", async () => {
  const openTargets = await startOpenTargets(DRUGS);
  onTestFinished(openTargets.close);
  const { page } = await openApp({ papers: [FAILED_TRIAL], env: { OPENTARGETS_BASE_URL: openTargets.url } });
  await page.getByRole("button", { name: /^Drugs to repurpose/ }).click();
  expect(await page.getByLabel("Disease", { exact: true }).inputValue()).toBe("idiopathic pulmonary fibrosis");
  await ask(page, DISEASE);
  expect(await section(page, "Untried in this disease").innerText()).toMatch(/1\s+Alfatinib\s+GENE1/);
  expect(await section(page, "Tried in this disease").innerText()).toMatch(/Deltasartan.*Failed/s);

  await citation(page, "Dossiers", "Delta 2018").first().click();
  expect(await marks(page).textContent()).toContain("deltasartan was not effective");
  await button(page, "Close").click();
  await page.setViewportSize(PHONE.viewport);
  expect(await scrollsSideways(page)).toBe(false);
  await expectAccessible(page);
});

browserTest("markup in a question, title, author, abstract or link stays text", async () => {
  const markup = '<img src="planted.png" onerror="document.title = 1"><script>document.title = 1</script>';
  // Sources take plain tags out. Written as entities, they reach the page.
  const escaped = markup.replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const hostile = deathsTrial(0, "&lt;img&gt;", 2020, 5000, 300, { pmid: undefined, url: "javascript:alert(1)" });
  hostile.title = `${escaped} ${"x".repeat(200)} ${hostile.title}`;
  hostile.abstract += ` ${escaped}`;
  const { page, importPapers } = await openApp({ browser: PHONE });
  await importPapers([hostile, ...MIGRAINE.papers]);
  await page.reload();
  await page.getByRole("checkbox", { name: /Offline/ }).check();
  await ask(page, `${QUESTION} <img>`);

  await section(page, "References").getByRole("listitem").filter({ hasText: markup }).getByRole("button").click();
  const source = await page.getByRole("dialog").innerText();
  expect(source.split(markup)).toHaveLength(3);
  expect(source).toContain("This record has no link.");
  expect(await page.getByRole("heading", { level: 1, includeHidden: true }).textContent()).toContain("<img>");
  expect(await page.locator(".forest").textContent()).toContain("<img>");
  expect(await page.locator('main :is(img, script, [onerror], a:not([href^="https://"]))').count()).toBe(0);
  expect(await scrollsSideways(page)).toBe(false);
});

browserTest("with every source down, the run says so and can be run again", async () => {
  const { page, services } = await openApp(MIGRAINE);
  const names = ["pubmed", "europepmc", "clinicaltrials"];
  for (const name of names) services.fail(name, 403);
  await ask(page, QUESTION);
  await page.getByText("This run failed.").waitFor();
  expect(await page.getByRole("main").innerText()).toMatch(/PubMed.*403/i);
  await expectAccessible(page);
  for (const name of names) services.fail(name);
  await button(page, "Run again").click();
  await page.getByText("Yes:", { exact: true }).waitFor();
});
