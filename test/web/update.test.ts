import { readFileSync } from "node:fs";
import { expect } from "vitest";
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
import { PAPERS, QUESTION } from "../support/cli.js";

browserTest("a run is updated, shows its changes first, and links its versions both ways", async () => {
  const { page, url, run, importPapers } = await openApp();
  await importPapers(PAPERS.slice(0, 2));
  const first = (await run(["research", QUESTION, "--offline", "--json"])).json();
  await importPapers([{ ...PAPERS[0], retracted: true }, ...PAPERS.slice(2)]);
  await page.goto(`${url}/#/runs/${first.id}`);
  await button(page, "Update").click();

  const changes = page.getByRole("region", { name: "What changed" });
  expect(await changes.textContent()).toMatch(/Newly retracted \(1\).*New studies \(2\)/);
  expect(await page.locator("article > :first-child").getAttribute("aria-label")).toBe("What changed");
  expect(await accessibilityFaults(page)).toEqual([]);
  const second = await shownRun(page);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Bundle").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain(second.id);
  await page.screenshot({ path: "/tmp/upd/s1.png" });
  await page.setViewportSize(PHONE.viewport);
  expect(await scrollsSideways(page)).toBe(false);

  await changes.getByRole("link", { name: "Open the earlier version" }).click();
  await page.getByRole("link", { name: "newer version" }).waitFor();
  await page.screenshot({ path: "/tmp/upd/s2.png" });
  await page.getByRole("link", { name: "newer version" }).click();
  await changes.waitFor();
  expect(page.url()).toContain(second.id);
});

browserTest("a run that was cut short is resumed under its own id", async () => {
  const { page } = await openApp({ latencyMs: 700 });
  await ask(page, QUESTION);
  await button(page, "Cancel run").click();
  await button(page, "Resume").waitFor();
  const { id } = await shownRun(page);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.screenshot({ path: "/tmp/upd/s3.png" });
  await button(page, "Resume").click();
  await button(page, "Update").waitFor();
  expect(await shownRun(page)).toMatchObject({ id, status: "complete", report: { answer: "yes" } });
});
