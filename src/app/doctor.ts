import type { PrepareOptions } from "../domain/embeddings.js";
import { ConfigurationError, messageOf } from "../domain/errors.js";
import { databaseName } from "../io/postgres-faults.js";
import { redact } from "../io/secrets.js";
import { checkModel } from "../models/check-model.js";
import { DeepCritical } from "./deep-critical.js";
import { embeddingsFor } from "./embeddings.js";
import { crossrefFrom, WEB_SEARCH_IS_OFF } from "./live-tools.js";
import { configuredModel, HOW_TO_SET_A_MODEL } from "./model-settings.js";
import { HOW_TO_INSTALL_MODAL, sandboxFor } from "./sandbox.js";
import { DEFAULT_SOURCES, EMPTY_LIBRARY, type LiveSource, liveTool } from "./select-sources.js";
import { loadSettings, type Settings, secretsIn } from "./settings.js";

const PROBE_SECONDS = 15;
const ANY_DOI = "10.1056/NEJMoa2007764";
const OPENALEX_NOT_TRIED =
  "Metered, so not tried. Name it in --sources to use it; OPENALEX_API_KEY raises its daily budget.";

type Service = Exclude<LiveSource, "web"> | NonNullable<Settings["WEB_SEARCH_PROVIDER"]> | "crossref";

export type Check = {
  name: string;
  kind: "storage" | "source" | "check" | "model";
  /** "unused": optional, and not set up. */
  status: "ok" | "unused" | "failed";
  detail: string;
};
type Outcome = Pick<Check, "status" | "detail">;
type OnDownload = PrepareOptions["onDownload"];

/**
 * Tries the storage, each source, the configured model, the sandbox and the embedding model, which it fetches if
 * need be. A failure is a result, with what to set.
 */
export async function diagnose(settings: Settings = loadSettings(), onDownload?: OnDownload): Promise<Check[]> {
  const app = new DeepCritical(settings);
  const databaseUrl = settings.DEEPCRITICAL_DATABASE_URL;
  const check = async (name: string, kind: Check["kind"], probe: () => Promise<Outcome>): Promise<Check> => {
    const { status, detail } = await probe().catch(
      (error): Outcome => ({ status: "failed", detail: messageOf(error) }),
    );
    return { name, kind, status, detail: redact(detail, secretsIn(settings)) };
  };
  const checks = await Promise.all([
    check(databaseUrl ? "database" : "data folder", "storage", async () => {
      const runs = await app.runs.list();
      const place = databaseUrl ? `PostgreSQL at ${databaseName(databaseUrl)}` : settings.DEEPCRITICAL_HOME;
      return { status: "ok", detail: `${place} (saved runs: ${runs.length})` };
    }),
    ...(databaseUrl ? [check("pgvector", "check", () => probePgvector(databaseUrl, settings))] : []),
    ...DEFAULT_SOURCES.map((name) => check(name, "source", () => probeSource(name, settings))),
    check("openalex", "source", async () =>
      settings.OPENALEX_API_KEY || settings.OPENALEX_BASE_URL
        ? probeSource("openalex", settings)
        : { status: "unused", detail: OPENALEX_NOT_TRIED },
    ),
    check("web", "check", async () =>
      settings.WEB_SEARCH_PROVIDER
        ? probeSource("web", settings, settings.WEB_SEARCH_PROVIDER)
        : { status: "unused", detail: WEB_SEARCH_IS_OFF },
    ),
    check("crossref", "check", () =>
      probeService("crossref", settings, (signal) => crossrefFrom(settings).noticesFor([ANY_DOI], { signal })),
    ),
    check("library", "source", async () => {
      const count = await app.library.count();
      return count > 0 ? { status: "ok", detail: `Records: ${count}` } : { status: "unused", detail: EMPTY_LIBRARY };
    }),
    check("model", "model", () => probeModel(settings)),
    check("embeddings", "model", () => probeEmbeddings(settings, onDownload)),
    check("sandbox", "check", () => probeSandbox(settings)),
  ]);
  await app.close();
  return checks;
}

async function probePgvector(databaseUrl: string, settings: Settings): Promise<Outcome> {
  if (!embeddingsFor(settings)) return { status: "unused", detail: "Not needed: EMBEDDING_PROVIDER is none." };
  const [{ openLibraryDatabase }, { enablePgvector }] = await Promise.all([
    import("../library/open-database.js"),
    import("../library/postgres-vectors.js"),
  ]);
  const database = await openLibraryDatabase(settings.DEEPCRITICAL_HOME, databaseUrl);
  const version = await enablePgvector(database).finally(() => database.destroy());
  return { status: "ok", detail: `Version ${version}` };
}

async function probeSource(name: LiveSource, settings: Settings, service = name as Service): Promise<Outcome> {
  const tool = await liveTool(name, settings);
  return probeService(service, settings, (signal) => tool.search("aspirin", 1, { signal }));
}

async function probeService(
  name: Service,
  settings: Settings,
  ask: (signal: AbortSignal) => Promise<unknown>,
): Promise<Outcome> {
  const addressSetting = `${name.toUpperCase() as Uppercase<typeof name>}_BASE_URL` as const;
  const address = settings[addressSetting];
  const signal = AbortSignal.timeout(PROBE_SECONDS * 1000);
  try {
    await ask(signal);
  } catch (error) {
    const cause = signal.aborted ? `No answer in ${PROBE_SECONDS} seconds.` : messageOf(error);
    const fix = address ? `Check ${addressSetting}.` : "Check the connection; behind a proxy, set HTTPS_PROXY.";
    throw new ConfigurationError(`${cause} ${fix}`);
  }
  const tip = name === "pubmed" && !settings.NCBI_API_KEY ? " Set NCBI_API_KEY for 10 requests a second, not 3." : "";
  return { status: "ok", detail: `Answers${address ? ` at ${address}` : ""}.${tip}` };
}

async function probeModel(settings: Settings): Promise<Outcome> {
  const config = configuredModel(settings);
  if (!config) {
    const fix = settings.LLM_PROVIDER === "none" ? "LLM_PROVIDER is none." : HOW_TO_SET_A_MODEL;
    return { status: "unused", detail: `None, so the built-in judge is used. ${fix}` };
  }
  const { ok, detail } = await checkModel(config);
  return { status: ok ? "ok" : "failed", detail: `${config.provider}: ${detail}` };
}

async function probeEmbeddings(settings: Settings, onDownload: OnDownload): Promise<Outcome> {
  const service = embeddingsFor(settings);
  if (!service) return { status: "unused", detail: "EMBEDDING_PROVIDER is none, so ranking is by keywords alone." };
  const model = await service.prepare({ download: "again", onDownload });
  await service.embed(["aspirin"]);
  return { status: "ok", detail: service.local ? `${model}, from ${settings.DEEPCRITICAL_MODEL_DIR}` : model };
}

async function probeSandbox(settings: Settings): Promise<Outcome> {
  const sandbox = await sandboxFor(settings);
  const result = await sandbox.run({ code: "print(table.length)", table: [] });
  if (result.status !== "ok") return { status: "failed", detail: `${sandbox.name}: ${result.error}` };
  const { DEEPCRITICAL_SANDBOX, MODAL_TOKEN_ID, MODAL_TOKEN_SECRET } = settings;
  const passedOver = !DEEPCRITICAL_SANDBOX && sandbox.name !== "modal" && (MODAL_TOKEN_ID || MODAL_TOKEN_SECRET);
  const fix = MODAL_TOKEN_ID && MODAL_TOKEN_SECRET ? HOW_TO_INSTALL_MODAL : "Set MODAL_TOKEN_ID and MODAL_TOKEN_SECRET";
  return {
    status: "ok",
    detail: `Model-written code runs in ${sandbox.name}.${passedOver ? ` ${fix} to use Modal.` : ""}`,
  };
}
