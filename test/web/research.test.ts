import { readFileSync } from "node:fs";
import { expect } from "vitest";
import {
  accessibilityFaults,
  ask,
  browserTest,
  button,
  openApp,
  PHONE,
  SILENT_SOURCES,
  scrollsSideways,
  shownRun,
} from "../support/browser.js";
import { PAPERS, QUESTION } from "../support/cli.js";

const focusedText = (page) => page.evaluate("document.activeElement.textContent");
const steps = (page) => page.getByRole("log").getByRole("listitem");

browserTest("a question is asked by keyboard, answered, downloaded, listed and deleted", async () => {
  const { page, url } = await openApp();
  await page.getByText(/Judge:.*built-?in/i).waitFor();
  expect(await page.getByRole("radio", { name: /Magentic/ }).isDisabled()).toBe(true);
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.getByRole("checkbox", { name: "Europe PMC" }).uncheck();
  await button(page, QUESTION).press("Enter");
  await page.keyboard.press("Enter");
  await button(page, "Markdown").waitFor();
  expect(await focusedText(page)).toBe(QUESTION);
  expect((await shownRun(page)).request.sources).toEqual(["pubmed", "clinicaltrials"]);

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "RIS").click()]);
  expect(download.suggestedFilename()).toMatch(/^is-sumatriptan.*\.ris$/);
  expect(readFileSync(await download.path(), "utf8")).toContain(PAPERS[0].title);

  await page.getByRole("link", { name: "Past runs" }).click();
  await page.getByRole("link", { name: QUESTION }).waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, `Delete: ${QUESTION}`).click();
  await page.getByText("No runs yet").waitFor();
  expect(await (await fetch(`${url}/api/runs`)).json()).toEqual([]);
});

browserTest("a reload in mid-run loses nothing, and a cancelled run can be run again", async () => {
  const { page } = await openApp(SILENT_SOURCES);
  await ask(page, QUESTION);
  await steps(page).nth(1).waitFor();
  const before = await steps(page).allTextContents();

  await page.reload();
  await steps(page).nth(1).waitFor();
  expect((await steps(page).allTextContents()).slice(0, before.length)).toEqual(before);
  expect(await accessibilityFaults(page)).toEqual([]);

  await button(page, "Cancel run").click();
  await page.getByText("This run was cancelled.").waitFor();
  const cancelled = await shownRun(page);
  expect(cancelled.status).toBe("cancelled");

  await button(page, "Run again").click();
  await button(page, "Cancel run").waitFor();
  expect(page.url()).not.toContain(cancelled.id);
});

browserTest("a dropped event stream resumes after the last event seen", async () => {
  const { page } = await openApp(SILENT_SOURCES);
  const resumedAfter = [];
  await page.route("**/events", async (route) => {
    resumedAfter.push(route.request().headers()["last-event-id"]);
    const first = `id: 1\ndata: ${JSON.stringify({ type: "started", message: "Seen before the drop" })}\n\n`;
    if (resumedAfter.length === 1)
      return route.fulfill({ contentType: "text/event-stream", body: `${first}id: 2\nda` });
    if (resumedAfter.length === 2) return route.abort();
    // The notice lasts until this attempt is let through.
    await page.getByText("The connection was lost").waitFor();
    return route.continue();
  });
  await ask(page, QUESTION);
  await steps(page).nth(1).waitFor();
  expect(resumedAfter).toEqual([undefined, "1", "1"]);
  expect((await steps(page).allTextContents()).filter((step) => step.startsWith("Start"))).toEqual([
    "StartSeen before the drop",
  ]);
});

browserTest("the demo fits a phone in the dark, and prints on white without controls", async () => {
  const { page } = await openApp({ browser: { ...PHONE, colorScheme: "dark" } });
  await button(page, "Run the demo").waitFor();
  expect(await scrollsSideways(page)).toBe(false);
  expect(await accessibilityFaults(page)).toEqual([]);

  await button(page, "Run the demo").click();
  await page.getByText("no reduction in mortality").first().waitFor();
  expect(await scrollsSideways(page)).toBe(false);
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.emulateMedia({ media: "print" });
  expect(await page.evaluate("getComputedStyle(document.body).color")).toBe("rgb(0, 0, 0)");
  expect(await button(page, "Markdown").isVisible()).toBe(false);
});

browserTest("a refused question, a missing run and a stopped server each say what to do", async () => {
  const { page, url, child, finished } = await openApp();
  await ask(page, "???");
  expect(await page.getByRole("alert").textContent()).toContain("Ask one in words");
  expect(await page.getByLabel("Your question").inputValue()).toBe("???");

  await page.goto(`${url}/#/runs/none`);
  await page.getByText("It was deleted, or the link is incomplete.").waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);

  child.kill("SIGKILL");
  await finished;
  await page.getByRole("link", { name: "See past runs" }).click();
  await page.getByText("The server cannot be reached").waitFor();
});

browserTest("the page asks for the token, and uses it for events and downloads and after a reload", async () => {
  const token = "a-token-made-up-for-this-test";
  const { page } = await openApp({ env: { DEEPCRITICAL_TOKEN: token } });
  await page.getByLabel("Access token").fill("wrong");
  await page.keyboard.press("Enter");
  await page.getByText("That token was not accepted").waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.getByLabel("Access token").fill(` ${token} `);
  await page.keyboard.press("Enter");
  await button(page, "Run the demo").click();
  await button(page, "Markdown").waitFor();
  await page.reload();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Markdown").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain("hydroxychloroquine");
});
