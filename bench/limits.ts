// Passes each stated limit in the built program, under a cap on its heap, and prints the time and peak memory.
// Usage: npm run build && npx tsx bench/limits.ts [PATTERN]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { startStandIn } from "../test/support/stand-in.js";
import { CASES } from "./limits-cases.js";
import { REQUESTS, SANDBOXED } from "./limits-served.js";

const HEAP_MB = 256;
const GIVE_UP_MS = 120_000;
const DIST = new URL("../dist/", import.meta.url);
const CLI = fileURLToPath(new URL("cli/main.js", DIST));

const chosen = ({ name }: { name: string }): boolean => new RegExp(process.argv[2] ?? "").test(name);
const scratch = mkdtempSync(join(tmpdir(), "deepcritical-limits-"));
const peakFile = join(scratch, "peak");
const endless = await startStandIn([{ fault: "endless" }]);
const SERVICES = ["PUBMED", "EUROPEPMC", "CLINICALTRIALS", "CROSSREF", "OPENALEX", "OPENTARGETS"];
// On Linux a child's maxRSS starts at its parent's, which VmHWM does not.
const NOTE_PEAK = `import { readFileSync, writeFileSync } from "node:fs";
  const peak = () => process.platform === "linux"
    ? /VmHWM:\\s*(\\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]
    : String(process.resourceUsage().maxRSS);
  process.on("exit", () => writeFileSync(${JSON.stringify(peakFile)}, peak()));`;

function start(args: string[]) {
  const flags = [`--max-old-space-size=${HEAP_MB}`, `--import=data:text/javascript,${encodeURIComponent(NOTE_PEAK)}`];
  const env = {
    DEEPCRITICAL_HOME: join(scratch, "home"),
    EMBEDDING_PROVIDER: "none",
    ...Object.fromEntries(SERVICES.map((name) => [`${name}_BASE_URL`, endless.url])),
  };
  return spawn(process.execPath, [...flags, ...args], {
    cwd: scratch,
    env,
    timeout: GIVE_UP_MS,
    killSignal: "SIGKILL",
  });
}

async function outputOf(args: string[]): Promise<string> {
  const child = start(args);
  const [out, errors] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return out + errors;
}

/** `attempt` gives what the program said, once it has ended. A program that crashed has noted no peak. */
async function measure(name: string, refusal: RegExp, attempt: (startClock: () => void) => Promise<string>) {
  rmSync(peakFile, { force: true });
  let began = performance.now();
  const said = await attempt(() => {
    began = performance.now();
  });
  const seconds = ((performance.now() - began) / 1000).toFixed(1);
  const peak = existsSync(peakFile) ? `${Math.round(Number(readFileSync(peakFile, "utf8")) / 1024)} MB` : undefined;
  const isRefused = peak !== undefined && refusal.test(said);
  const verdict = isRefused ? "refused" : `NOT REFUSED: ${peak ? said.trim().slice(-300) : "crashed or killed"}`;
  console.log(`${name.padEnd(42)} ${seconds.padStart(5)} s ${(peak ?? "").padStart(8)}  ${verdict}`);
  if (!isRefused) process.exitCode = 1;
}

try {
  console.log(`The heap is capped at ${HEAP_MB} MB. Memory is the whole process's peak.`);
  await measure("for scale: an unknown command", /unknown command/, () => outputOf([CLI, "nothing"]));
  for (const { name, args, file = "", write, refusal } of CASES.filter(chosen)) {
    write?.(join(scratch, file));
    await measure(name, refusal, () => outputOf([CLI, ...args.map((arg) => (arg === "{}" ? file : arg))]));
    if (write) rmSync(join(scratch, file));
  }
  for (const { name, path, init, refusal } of REQUESTS.filter(chosen)) {
    await measure(name, refusal, async (startClock) => {
      const server = start([CLI, "serve", "--port", "0"]);
      const url = /http:\S+/.exec(String(await once(server.stdout, "data")))?.[0];
      const request = init();
      startClock();
      const said = await fetch(url + path, { method: "POST", duplex: "half", ...request }).then(
        (reply) => reply.text(),
        (error) => `${error.message}: ${error.cause?.code}`,
      );
      server.kill("SIGINT");
      await once(server, "close");
      return said;
    });
  }
  for (const { name, code, refusal } of SANDBOXED.filter(chosen)) {
    const script = `import { sandboxFor } from "${DIST}app/sandbox.js";
      console.log(await (await sandboxFor({})).run({ code: ${JSON.stringify(code)}, table: [] }));`;
    await measure(name, refusal, () => outputOf(["--input-type=module", "--eval", script]));
  }
} finally {
  await endless.close();
  rmSync(scratch, { recursive: true, force: true });
}
