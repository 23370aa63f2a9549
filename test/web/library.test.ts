import { expect } from "vitest";
import { accessibilityFaults, browserTest, openApp, PHONE, scrollsSideways, shownRun } from "../support/browser.js";
import { PAPERS, QUESTION } from "../support/cli.js";

const MARKUP = '<img src="x" onerror="document.title = 1"> zolmitriptan';
const upload = (name, text, encoding = "utf8") => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(text, encoding),
});
const lines = (rows) => rows.map((row) => JSON.stringify(row)).join("\n");

async function search(page, query) {
  await page.getByRole("searchbox").fill(query);
  await page.keyboard.press("Enter");
}

browserTest("files are chosen or dropped, skips are explained, and records are found", async () => {
  const { page } = await openApp({ browser: PHONE });
  await page.getByRole("link", { name: "Library" }).click();
  await page.getByText("The library is empty").waitFor();

  await page
    .getByLabel("Choose files")
    .setInputFiles([upload("empty.ris", ""), upload("papers.jsonl", `${lines(PAPERS)}\n{ broken`)]);
  await page.getByLabel("Search 4 records").waitFor();
  const log = await page.getByRole("log").innerText();
  expect(log).toMatch(/empty\.ris\s+.*empty/i);
  expect(log).toMatch(/4 records read, 4 added\s+1 skipped\s+.*5.*: \w/);

  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "<b>dropped.jsonl"));
      return transfer;
    },
    lines([{ title: MARKUP, abstract: "On zolmitriptan." }]),
  );
  await page.getByText("Drop files here").dispatchEvent("drop", { dataTransfer });
  await page.getByLabel("Search 5 records").waitFor();

  await search(page, "zolmitriptan");
  await page.getByText("1 result").waitFor();
  expect(await page.locator("main img, main b").count()).toBe(0);
  await search(page, "intranasal");
  expect(await page.getByRole("link", { name: PAPERS[2].title }).getAttribute("href")).toContain(PAPERS[2].pmid);
  expect(await scrollsSideways(page)).toBe(false);
  expect(await accessibilityFaults(page)).toEqual([]);
  await search(page, "aardvark");
  await page.getByText("Nothing matches").waitFor();
});

browserTest("a file in another encoding is read once that is chosen", async () => {
  const { page } = await openApp();
  await page.getByRole("link", { name: "Library" }).click();
  const file = upload("a.ris", "TY  - JOUR\nTI  - Ménière\nER  - \n", "latin1");
  await page.getByLabel("Choose files").setInputFiles(file);
  expect(await page.getByText("choose its text encoding above").textContent()).not.toContain("--");
  await page.getByLabel("Text encoding").selectOption("windows-1252");
  await page.getByLabel("Choose files").setInputFiles(file);
  await search(page, "Ménière");
  await page.getByText("1 result").waitFor();
  expect(await page.getByText("Ménière").count()).toBe(1);
});

browserTest("an offline question reads the library alone, and can be run again without a study", async () => {
  const { page, services, importPapers } = await openApp();
  await importPapers();
  await page.reload();
  await page.getByRole("checkbox", { name: /Offline/ }).check();
  await page.getByLabel("Your question").fill(QUESTION);
  await page.getByRole("button", { name: "Research" }).click();
  await page.getByRole("table").getByRole("checkbox").first().check();
  const first = page.url();
  await page.getByRole("button", { name: /again without/i }).click();
  await page.waitForURL((address) => address.href !== first);
  await page.getByText("3 studies read").waitFor();

  const run = await shownRun(page);
  expect(run.request).toMatchObject({ offline: true, exclude: [expect.stringMatching(/9000000\d$/)] });
  expect(run.evidence).toHaveLength(PAPERS.length - 1);
  expect(services.requests).toEqual([]);
});
