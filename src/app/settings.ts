import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { parse as parseDotenv } from "dotenv";
import envPaths from "env-paths";
import { z } from "zod";
import { ConfigurationError, messageOf } from "../domain/errors.js";
import { LOG_LEVELS } from "../io/log.js";

const PROVIDERS = ["openai", "anthropic", "huggingface", "ollama", "openai-compatible", "none"] as const;
const PROXY_NAMES = ["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"];

const oneOf = <const Names extends readonly string[]>(names: Names) =>
  z.enum(names, { error: `must be one of ${names.join(", ")}` });

function count(example: number) {
  const error = `must be a whole number of 1 or more, such as ${example}`;
  return z.coerce.number({ error }).int({ error }).min(1, { error }).optional();
}

function duration(unit: string, max: number, example: number) {
  const error = `must be a number of ${unit} above 0 and up to ${max}, such as ${example}`;
  return z.coerce.number({ error }).positive({ error }).max(max, { error }).optional();
}

// A key travels in a header, and fetch quotes a header that it refuses.
const key = z
  .string()
  .regex(/^[!-~]+$/, { error: "holds a space or a character that no key has; paste the key again, on one line" })
  .optional();

const baseUrl = z
  .url({ protocol: /^https?$/, error: "must be an address that starts with http:// or https://", abort: true })
  .refine((address) => !/^[^/]*\/\/[^/]*@|[?#]/.test(address), {
    error: "must not hold a user name, a password or a query; keys have settings of their own",
  })
  .transform((address) => address.replace(/\/+$/, ""))
  .optional();

const folderPath = z.string().transform((path) => resolve(path.replace(/^~(?=$|[/\\])/, homedir)));
const platformFolders = () => envPaths("deepcritical", { suffix: "" });

const DATABASE_URL_FORM =
  "must be postgres:// and then user:password@host:5432/database, with any # / ? or @ in the password %-encoded";
// Such a URL may still parse, with the password as its port and database, which messages show.
const SPILLED_PASSWORD = /\/\/[^/?#]*[/?#][^=]*@/;

const SettingsSchema = z.object({
  DEEPCRITICAL_HOME: folderPath.default(() => platformFolders().data),
  DEEPCRITICAL_MODEL_DIR: folderPath.default(() => resolve(platformFolders().cache, "models")),
  DEEPCRITICAL_DATABASE_URL: z
    .url({ protocol: /^postgres(?:ql)?$/, error: DATABASE_URL_FORM })
    .refine((url) => !SPILLED_PASSWORD.test(url), { error: DATABASE_URL_FORM })
    .optional(),
  DEEPCRITICAL_TOKEN: key,
  DEEPCRITICAL_RUNS_AT_ONCE: count(4),
  DEEPCRITICAL_QUEUE_LENGTH: count(100),
  EMBEDDING_PROVIDER: z
    .string()
    .toLowerCase()
    .pipe(oneOf(["local", "openai", "none"]))
    .default("local"),
  // It becomes a path under the folder of models.
  EMBEDDING_MODEL: z
    .string()
    .regex(/^\w[\w.:-]*(?:\/\w[\w.:-]*)?$/, { error: "must be a model's name, such as Xenova/all-MiniLM-L6-v2" })
    .optional(),
  EMBEDDING_BASE_URL: baseUrl,
  HF_ENDPOINT: baseUrl,
  LLM_PROVIDER: z.string().toLowerCase().pipe(oneOf(PROVIDERS)).optional(),
  LLM_MODEL: z
    .string()
    .transform((list) => list.split(",").flatMap((name) => name.trim() || []))
    .refine((names) => names.length > 0, { error: "must name a model, or several separated by commas" })
    .optional(),
  LLM_BASE_URL: baseUrl,
  LLM_API_KEY: key,
  LLM_PROMPT_TOKENS: count(8000),
  OPENAI_API_KEY: key,
  ANTHROPIC_API_KEY: key,
  HF_TOKEN: key,
  NCBI_API_KEY: key,
  OPENALEX_API_KEY: key,
  DEEPCRITICAL_CONTACT_EMAIL: z.email({ error: "must be an email address, such as name@example.org" }).optional(),
  WEB_SEARCH_PROVIDER: z
    .string()
    .toLowerCase()
    .pipe(oneOf(["searxng", "brave", "tavily"]))
    .optional(),
  SEARXNG_BASE_URL: baseUrl,
  SEARXNG_API_KEY: key,
  BRAVE_BASE_URL: baseUrl,
  BRAVE_API_KEY: key,
  TAVILY_BASE_URL: baseUrl,
  TAVILY_API_KEY: key,
  DEEPCRITICAL_SANDBOX: z
    .string()
    .toLowerCase()
    .pipe(oneOf(["quickjs", "modal"]))
    .optional(),
  MODAL_TOKEN_ID: key,
  MODAL_TOKEN_SECRET: key,
  MAX_ITERATIONS: count(10),
  DEEPCRITICAL_MAX_TOKENS: count(100_000),
  DEEPCRITICAL_MAX_MINUTES: duration("minutes", 1440, 10),
  SEARCH_TIMEOUT: duration("seconds", 3600, 30),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .transform((level) => (level === "warning" ? "warn" : level))
    .pipe(oneOf(LOG_LEVELS))
    .default("silent"),
  PUBMED_BASE_URL: baseUrl,
  EUROPEPMC_BASE_URL: baseUrl,
  CLINICALTRIALS_BASE_URL: baseUrl,
  CROSSREF_BASE_URL: baseUrl,
  OPENALEX_BASE_URL: baseUrl,
  OPENTARGETS_BASE_URL: baseUrl,
  HTTP_PROXY: z.string().optional(),
  HTTPS_PROXY: z.string().optional(),
  NO_PROXY: z.string().optional(),
});
export type Settings = z.infer<typeof SettingsSchema>;

type Variables = Record<string, string | undefined>;

/** Empty values are unset. Throws a `ConfigurationError` that names each bad setting and never repeats a value. */
export function parseSettings(variables: Variables): Settings {
  const given = Object.entries(variables).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : []));
  const { data, error } = SettingsSchema.safeParse(Object.fromEntries(given));
  if (data) return data;
  const faults = new Set(error.issues.map(({ path, message }) => `${path.join(".")} ${message}.`));
  throw new ConfigurationError(`${[...faults].join(" ")} Correct or remove it, in the environment or in .env.`);
}

/** The settings from the environment and, below it, the folder's `.env`. */
export function loadSettings(environment: Variables = process.env, folder: string = process.cwd()): Settings {
  return parseSettings({
    ...withProxiesInCapitals(readDotenv(resolve(folder, ".env"))),
    ...withProxiesInCapitals(environment),
  });
}

/** What must never be shown. A placeholder such as "x" is left out, since blanking it would garble every message. */
export function secretsIn(settings: Settings): string[] {
  const keys = Object.entries(settings).flatMap(([name, value]) =>
    /_(?:KEY|TOKEN)(?:_ID|_SECRET)?$/.test(name) && typeof value === "string" ? value : [],
  );
  // With its colon and @, since a password such as "postgres" is also a word that messages need.
  const password = settings.DEEPCRITICAL_DATABASE_URL && new URL(settings.DEEPCRITICAL_DATABASE_URL).password;
  return [...keys, ...(password ? [`:${password}@`] : [])].filter((secret) => secret.length >= 4);
}

function withProxiesInCapitals(variables: Variables): Variables {
  const lowerCase = PROXY_NAMES.filter((name) => variables[name.toLowerCase()]);
  return { ...variables, ...Object.fromEntries(lowerCase.map((name) => [name, variables[name.toLowerCase()]])) };
}

function readDotenv(path: string): Variables {
  const text = readText(path);
  const variables = parseDotenv(text);
  // dotenv passes over a line that it cannot read, and a model meant to be local would then not be.
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const name = /^\s*(?:setx? +|\$env:)?["']?([A-Z_]+)\b["']?\s*\S/.exec(line)?.[1];
    if (name && name in SettingsSchema.shape && !(name in variables)) {
      throw new ConfigurationError(`Line ${index + 1} of ${path} cannot be read. Write it as ${name}=value.`);
    }
  }
  return variables;
}

function readText(path: string): string {
  try {
    // A Python virtual environment is often a folder of this name.
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? true) return "";
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw new ConfigurationError(`Cannot read ${path} (${messageOf(error)}). Save it as a readable UTF-8 text file.`);
  }
}
