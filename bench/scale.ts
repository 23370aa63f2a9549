// How time and memory grow with the number of records, in SQLite. Growth is judged by CPU time.
// Run: npm run build && npx tsx bench/scale.ts [sizes...]. One size alone gives the library's figures, with no growth.
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { check, median, note, percentile } from "./figures.js";
import { describeTiming, type Measured, runProduct, scratchFolder, type Timing, whole } from "./jobs.js";
import { paper, queries, SHAPES, writeRecords } from "./scale-records.js";

// Sorting and indexing take n log n, which is 1.25 times linear from 10,000 to 100,000. The rest allows for noise.
const BEYOND_LINEAR = 1.5;
const FLAT = 2;
const SEARCH_TARGET = { records: 100_000, ms: 150 };
const QUESTION = "Does aspirin reduce the risk of colorectal cancer?";

/** `streams` if the job has no need to hold its records. */
type Cost = { job: string; cpuMs: number; peakMb: number; streams: boolean };

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 100_000];
if (!sizes.every((size) => Number.isInteger(size) && size >= 100 && size % 2 === 0)) {
  throw new Error("Give each size as an even number of 100 or more, such as 1000000.");
}
const folder = scratchFolder();
const [file, home] = [join(folder, "records.jsonl"), join(folder, "home")];

function report(job: string, measured: Measured<Timing>, more = "", streams = true): Cost {
  note(`${job}: ${describeTiming(measured)}, peak ${whole(measured.peakMb)} MB${more}`);
  return { job, cpuMs: measured.cpuMs, peakMb: measured.peakMb, streams };
}

function measureImport(job: string, size: number, input: { files: string[]; meaning?: boolean }): Cost {
  const measured = runProduct<Timing & { stored: number }>("import", { home, ...input });
  if (measured.stored !== size) check(false, `${job}: ${whole(measured.stored)} records stored, not ${whole(size)}`);
  const disk = (statSync(join(home, "library.db")).size / size / 1000).toFixed(1);
  return report(job, measured, `, ${whole(size / (measured.ms / 1000))} records a second, disk ${disk} kB a record`);
}

function measureSearch(job: string, input: { queries: string[]; meaning?: boolean }): Cost {
  const { searches, peakMb } = runProduct<{ searches: (Timing & { ids: unknown[] })[] }>("search", { home, ...input });
  if (searches.some(({ ids }) => ids.length === 0)) check(false, `${job}: a search found nothing`);
  const [wall, cpu] = [searches.map(({ ms }) => ms), searches.map(({ cpuMs }) => cpuMs)];
  const spread = (ms: number[]): string => `median ${whole(median(ms))} ms, p95 ${whole(percentile(ms, 0.95))} ms`;
  note(`${job}, ${searches.length} queries: ${spread(wall)} (CPU ${spread(cpu)}), peak ${whole(peakMb)} MB`);
  return { job, cpuMs: percentile(cpu, 0.95), peakMb, streams: true };
}

function measureCommand(job: string, words: string[]): Cost {
  return report(job, runProduct<Timing>("command", { words }, { HOME: folder, DEEPCRITICAL_HOME: home }));
}

async function measureLibrary(size: number): Promise<Cost[]> {
  await writeRecords(file, size, paper);
  const imported = measureImport("import", size, { files: [file] });
  const keywords = measureSearch("keyword search", { queries });
  if (size === SEARCH_TARGET.records) {
    const { cpuMs } = keywords;
    check(cpuMs <= SEARCH_TARGET.ms, `keyword search: p95 is ${whole(cpuMs)} ms of CPU (at most ${SEARCH_TARGET.ms})`);
  }
  const costs = [
    imported,
    keywords,
    measureCommand("library list", ["library", "list"]),
    measureCommand("library list, last page", ["library", "list", "--offset", String(size - 50)]),
    measureCommand("offline research", ["research", QUESTION, "--offline"]),
    measureImport("storing made-up vectors", size, { files: [], meaning: true }),
    measureSearch("search by words and meaning", { queries: queries.slice(0, 40), meaning: true }),
  ];
  rmSync(home, { recursive: true });
  return costs;
}

/** Each work comes twice, far apart. */
async function measureDuplicates(size: number): Promise<Cost[]> {
  const costs: Cost[] = [];
  for (const [shape, make] of Object.entries(SHAPES)) {
    const works = size / 2;
    await writeRecords(file, size, (number) => ({ id: number, ...make(number % works) }));
    const measured = runProduct<Timing & { groups: string[][] }>("dedupe", { file });
    const { groups } = measured;
    const right = groups.filter((ids) => ids.length === 2 && Math.abs(Number(ids[0]) - Number(ids[1])) === works);
    if (right.length !== works) check(false, `duplicates, ${shape}: ${right.length} of ${works} pairs are right`);
    costs.push(report(`duplicates, ${shape}`, measured, "", false));
  }
  return costs;
}

const bySize: Cost[][] = [];
for (const size of sizes) {
  console.log(`${whole(size)} records`);
  bySize.push([...(await measureLibrary(size)), ...(sizes.length > 1 ? await measureDuplicates(size) : [])]);
}
for (let step = 1; step < sizes.length; step++) {
  const growth = sizes[step] / sizes[step - 1];
  console.log(`From ${whole(sizes[step - 1])} to ${whole(sizes[step])} records`);
  for (const [index, { job, cpuMs, peakMb, streams }] of bySize[step].entries()) {
    const [time, memory] = [cpuMs / bySize[step - 1][index].cpuMs, peakMb / bySize[step - 1][index].peakMb];
    const [mostTime, mostMemory] = [growth * BEYOND_LINEAR, streams ? FLAT : growth];
    check(
      time <= mostTime && memory <= mostMemory,
      `${job}: time ×${time.toFixed(1)} (at most ${mostTime}), memory ×${memory.toFixed(1)} (at most ${mostMemory})`,
    );
  }
}
