// How long `--help` takes, against a Node that does nothing. The two take turns, so that both meet the same load.
// Usage: npm run bench -- startup
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { check, median, timed } from "./figures.js";

const CLI = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const PAIRS = 31;
const TARGET_RATIO = 3;

// An empty environment, since NODE_OPTIONS or extra certificates would slow the bare Node and flatter the ratio.
const msOf = async (...args: string[]): Promise<number> =>
  (await timed(() => execFileSync(process.execPath, args, { env: {} }))).ms;

const [bare, help]: number[][] = [[], []];
while (bare.length < PAIRS) {
  bare.push(await msOf("-e", ""));
  help.push(await msOf(CLI, "--help"));
}
const ratio = median(help) / median(bare);
check(
  ratio <= TARGET_RATIO,
  `--help: ${median(help).toFixed(0)} ms, ${ratio.toFixed(2)} times a bare Node's ${median(bare).toFixed(0)} ms (at most ${TARGET_RATIO})`,
);
