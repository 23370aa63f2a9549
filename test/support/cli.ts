import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { startServices } from "./stand-in-services.js";

export const CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

export const QUESTION = "Is sumatriptan effective for acute migraine?";

/** Made-up positive trials, as rows of a JSON Lines file. */
export const PAPERS = [
  ["oral", 480, 62, 27],
  ["subcutaneous", 640, 70, 22],
  ["intranasal", 720, 58, 31],
  ["rectal", 390, 64, 25],
].map(([route, patients, treated, control], index) => ({
  pmid: `9000000${index + 1}`,
  title: `Efficacy of ${route} sumatriptan for acute migraine: a randomized controlled trial`,
  abstract: [
    `METHODS: We randomly assigned ${patients} adults with acute migraine to ${route} sumatriptan or placebo.`,
    `RESULTS: Sumatriptan relieved headache in ${treated}% of patients, against ${control}% with placebo (P<0.001).`,
    `CONCLUSIONS: Given by the ${route} route, sumatriptan is effective for acute migraine.`,
  ].join("\n"),
  year: 2010 + index * 3,
  journal: "Journal of Test Fixtures",
  authors: [`Author${index} A`],
  publication_types: ["Randomized Controlled Trial"],
}));

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "deepcritical-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The bytes of every file under a folder, to look for what must not be stored. */
export function storedText(folder: string) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"))
    .join("\n");
}

/** An empty folder and home in which to run the built CLI, with every source pointed at a stand-in. */
export async function createWorkspace({ papers = PAPERS, ...options } = {}) {
  const folder = temporaryFolder();
  const home = join(folder, "home");
  const services = await startServices({ papers, ...options });
  onTestFinished(services.close);
  const baseEnv = { PATH: process.env.PATH, DEEPCRITICAL_HOME: home, EMBEDDING_PROVIDER: "none", ...services.env };

  function start(args: string[], env = {}) {
    const child = spawn(process.execPath, [CLI, ...args], { cwd: folder, env: { ...baseEnv, ...env } });
    onTestFinished(() => void child.kill("SIGKILL"));
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text;
      });
    }
    const finished = once(child, "close").then(([status]) => ({
      status,
      ...output,
      json: () => JSON.parse(output.stdout),
    }));
    return { child, output, finished };
  }

  const run = (args: string[], env = {}) => start(args, env).finished;
  const write = (name: string, content: string) => writeFileSync(join(folder, name), content);

  function importPapers(rows = papers) {
    write("papers.jsonl", rows.map((row) => JSON.stringify(row)).join("\n"));
    return run(["library", "import", "papers.jsonl", "--json"]);
  }

  return { folder, home, services, start, run, write, importPapers };
}

/** Settings under which the process says "socket opened" on stderr for each connection that it makes. */
export const REPORT_SOCKETS = {
  NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(
    'import { subscribe } from "node:diagnostics_channel"; subscribe("net.client.socket", () => console.error("socket opened"));',
  )}`,
};
