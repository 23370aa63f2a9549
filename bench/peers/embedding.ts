import { DEFAULT_LOCAL_MODEL } from "../../src/app/embeddings.js";
import { loadSettings } from "../../src/app/settings.js";
import { obtainModel } from "../../src/models/embeddings/model-files.js";
import { similarity } from "../../src/models/embeddings/vectors.js";
import { readSharedRows } from "../../test/support/shared-data.js";
import { builtRoot } from "../embedding-service.js";
import { check, note } from "../figures.js";
import { describeTiming, runProduct, type Timing } from "../jobs.js";
import { fastestOf, installNativeRuntime, runPeer } from "./environment.js";

const MOST_SLOWDOWN = 1.2;
// The model picks its 8-bit scales for each batch, so other batches give slightly other vectors.
const LEAST_COSINE = 0.98;

type Run = Timing & { vectors: number[][]; runtime?: string; batch?: number };

export async function compareEmbedding(): Promise<void> {
  console.log("Embedding, beside Python's onnxruntime on one model file: tokenise, run and pool, on every core.");
  const { DEEPCRITICAL_MODEL_DIR: modelDir, HF_ENDPOINT: hubUrl } = loadSettings();
  const source = { model: DEFAULT_LOCAL_MODEL, modelDir };
  const files = await obtainModel({ ...source, hubUrl }, { download: "again" });
  const abstracts: string[] = readSharedRows("retrieval/scifact-corpus.jsonl.gz").map(
    ({ title, abstract }) => `${title}\n${abstract}`,
  );
  const input = { texts: abstracts.slice(0, 128), warming: abstracts.slice(-32) };
  const root = builtRoot(installNativeRuntime());

  const [native, theirs] = fastestOf<Run>(
    2,
    () => runProduct("embed", { ...input, source, root }),
    () => runPeer("embed", { ...input, ...files }),
  );
  const plain = runProduct<Run>("embed", { ...input, source, root: builtRoot() });
  const against = ({ ms }: Run): string => `${(ms / theirs.ms).toFixed(2)} times Python's time`;
  note(`${input.texts.length} abstracts, once the model is loaded and warm`);
  note(`  Python, at the best of three batch sizes (${theirs.batch}): ${describeTiming(theirs)}`);
  for (const run of [native, plain]) note(`  DeepCritical, ${run.runtime}: ${describeTiming(run)}, ${against(run)}`);

  const cosines = [native, plain].flatMap(({ vectors }) =>
    vectors.map((vector, index) => similarity(Float32Array.from(vector), Float32Array.from(theirs.vectors[index]))),
  );
  const least = Math.min(...cosines);
  check(least >= LEAST_COSINE, `embedding: the least cosine with Python's vectors is ${least.toFixed(3)}`);
  check(
    native.runtime === "native" && native.ms <= MOST_SLOWDOWN * theirs.ms,
    `embedding: ${native.runtime} takes ${against(native)} (at most ${MOST_SLOWDOWN})`,
  );
}
