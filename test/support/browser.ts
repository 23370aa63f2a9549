import { existsSync } from "node:fs";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { expect, onTestFinished, vi } from "vitest";
import { createWorkspace } from "./cli.js";
import { testNeeding } from "./needs.js";

const CHROMIUM = process.env.TEST_CHROMIUM ?? "/usr/bin/chromium";

export const browserTest = testNeeding(
  existsSync(CHROMIUM) ? undefined : `needs Chromium at ${CHROMIUM}, or its path in TEST_CHROMIUM`,
);

// Every wait is for a condition. These limits only end a test that hangs, so they leave room for a busy machine.
const PATIENCE_MS = 90_000;
vi.setConfig({ testTimeout: 3 * PATIENCE_MS });

/** Options under which no source answers, so that a run goes on until it is stopped. */
export const SILENT_SOURCES = { latencyMs: 3_600_000, env: { SEARCH_TIMEOUT: "3600" } };

export const PHONE = { viewport: { width: 360, height: 740 } };

/** Starts `serve` on a free port, in a new workspace whose sources are stand-ins. */
export async function startServer({ env = {}, ...options } = {}) {
  const workspace = await createWorkspace(options);
  const { child, output, finished } = workspace.start(["serve", "--port", "0"], env);
  const url = await vi.waitFor(
    () => {
      const address = /http:\/\/127\.0\.0\.1:\d+/.exec(output.stdout + output.stderr);
      if (!address) throw new Error(`The server has not started. ${output.stderr}`);
      return address[0];
    },
    { timeout: PATIENCE_MS },
  );
  return { ...workspace, url, child, finished };
}

/** Opens a page. The test fails if it throws, breaks its security policy or asks another site for anything. */
export async function openPage(url: string, contextOptions = {}) {
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...contextOptions });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const faults: string[] = [];
  onTestFinished(async () => {
    await browser.close();
    expect(faults).toEqual([]);
  });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
  await context.route(
    (address) => address.origin !== new URL(url).origin,
    (route) => {
      faults.push(`Asked for ${route.request().url()}`);
      return route.abort();
    },
  );
  await page.goto(url);
  return page;
}

/** The server and a page on it. `browser` holds Playwright's context options; the rest go to `startServer`. */
export async function openApp({ browser = {}, ...options } = {}) {
  const server = await startServer(options);
  return { ...server, page: await openPage(server.url, browser) };
}

/** What axe finds wrong with the page as it stands, one line each. */
export async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 160)}`));
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** The run whose address the page is at, as the API gives it. */
export const shownRun = async (page) => (await fetch(page.url().replace("#", "api"))).json();

export async function ask(page, question) {
  await page.getByRole("textbox").fill(question);
  await page.keyboard.press("Enter");
}

export const scrollsSideways = (page) => page.evaluate("document.documentElement.scrollWidth > innerWidth");
