// The product's side of scale.ts and peers/. Plain JavaScript on the build, so that no compiler is in the figures.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

/** @typedef {import("./jobs.js").Timing} Timing */

const built = (/** @type {string} */ path) => import(new URL(`../dist/${path}.js`, import.meta.url).href);

/** @returns {Timing} since the process began */
function clock() {
  const { user, system } = process.cpuUsage();
  return { ms: performance.now(), cpuMs: (user + system) / 1000 };
}

/** @param {() => Promise<object | void>} work @returns {Promise<Timing>} with what the work gave */
async function timed(work) {
  const start = clock();
  const result = await work();
  const end = clock();
  return { ...result, ms: end.ms - start.ms, cpuMs: end.cpuMs - start.cpuMs };
}

/** Costs next to nothing, which leaves the library's own work. The size is the default model's. */
const madeUpEmbeddings = {
  local: true,
  prepare: async () => "made-up",
  embed: async (/** @type {string[]} */ texts) => texts.map(() => new Float32Array(384).map(Math.random)),
};

/** @param {{ home: string, meaning?: boolean }} input @param {(library: any) => Promise<object>} work */
async function withLibrary({ home, meaning }, work) {
  const { openLibrary } = await built("library/library");
  const library = await openLibrary(home, meaning ? madeUpEmbeddings : undefined);
  return work(library).finally(() => library.close());
}

const onWarning = (/** @type {string} */ message) => {
  throw new Error(message);
};

/** @type {Record<string, (input: any) => Promise<object>>} */
const JOBS = {
  import: (input) =>
    withLibrary(input, async (library) => ({
      ...(await timed(() => library.import(input.files, { onWarning }).then(() => undefined))),
      stored: await library.count(),
    })),

  search: (input) =>
    withLibrary(input, async (library) => {
      const searches = [];
      for (const query of input.queries) {
        const search = async () => ({
          ids: (await library.search(query, { onWarning })).map(({ citation }) => citation.recordId),
        });
        searches.push(await timed(search));
      }
      return { searches };
    }),

  async dedupe({ file }) {
    const { dedupeFiles } = await built("app/dedupe");
    return timed(async () => ({ groups: (await dedupeFiles([file])).groups }));
  },

  async readRecords({ file }) {
    const { openRecordFile } = await built("formats/record-file");
    return timed(async () => {
      const pmids = [];
      for await (const entry of (await openRecordFile(file)).entries) {
        if (entry.kind === "record") pmids.push(entry.evidence.citation.pmid);
      }
      return { pmids };
    });
  },

  async embed({ root, source, texts, warming }) {
    const { LocalEmbeddings } = await import(pathToFileURL(`${root}/dist/models/embeddings/local.js`).href);
    const service = new LocalEmbeddings(source);
    await service.embed(warming);
    const runtime = await service.runtime();
    return timed(async () => ({ runtime, vectors: (await service.embed(texts)).map((vector) => [...vector]) }));
  },

  async command({ words }) {
    process.argv.splice(2, Number.POSITIVE_INFINITY, ...words);
    await built("cli/main");
    return {};
  },
};

const result = await JOBS[process.argv[2]](JSON.parse(readFileSync(0, "utf8")));
// A job that times nothing itself is timed from start to exit.
process.on("exit", () => {
  writeFileSync(3, JSON.stringify({ ...clock(), ...result, peakMb: process.resourceUsage().maxRSS / 1024 }));
});
