import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { configuredModel, modelFrom } from "../../src/app/model-settings.js";
import { loadSettings, parseSettings } from "../../src/app/settings.js";
import { ConfigurationError } from "../../src/domain/errors.js";
import { temporaryFolder } from "../support/cli.js";

function withDotenv(content, environment = {}) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, ".env"), content);
  return loadSettings(environment, folder);
}

test.each([
  ["clean", "MAX_ITERATIONS=3\nLLM_MODEL=a,b\n"],
  ["a BOM and CRLF", "\ufeffMAX_ITERATIONS=3\r\nLLM_MODEL=a,b\r\n"],
  ["quotes", "MAX_ITERATIONS='3'\nLLM_MODEL=\"a, b\""],
  ["export, spaces and comments", "# mine\n\nexport MAX_ITERATIONS = 3 # few\n  LLM_MODEL=a,b,  \nHF_TOKEN=\n"],
])("a .env file reads the same when it is saved with: %s", (_, content) => {
  expect(withDotenv(content)).toEqual({ ...parseSettings({}), MAX_ITERATIONS: 3, LLM_MODEL: ["a", "b"] });
});

test.each(["set LLM_PROVIDER=ollama", '$env:LLM_PROVIDER = "ollama"', "LLM_PROVIDER ollama", "LLM_PROVIDER:ollama"])(
  "a setting written as %s is named, and not passed over",
  (line) => {
    expect(() => withDotenv(`# Mine\n${line}\n`)).toThrow(/^Line 2 of .*Write it as LLM_PROVIDER=value/);
  },
);

test("the environment beats the file, and an empty value unsets", () => {
  const settings = withDotenv("MAX_ITERATIONS=3\nHF_TOKEN=hf_1\nhttps_proxy=file:1\nSEARCH_TIMEOUT=5", {
    MAX_ITERATIONS: "4",
    HF_TOKEN: "",
    HTTPS_PROXY: "environment:1",
  });
  expect(settings).toMatchObject({ MAX_ITERATIONS: 4, HTTPS_PROXY: "environment:1", SEARCH_TIMEOUT: 5 });
  expect(settings.HF_TOKEN).toBeUndefined();
});

test("a .env file that is not UTF-8 is named, and a folder of that name is passed over", () => {
  expect(() => withDotenv(Buffer.from("\ufeffHF_TOKEN=hf_1", "utf16le"))).toThrow(/\.env.*UTF-8/);
  const folder = temporaryFolder();
  mkdirSync(join(folder, ".env"));
  expect(loadSettings({}, folder)).toEqual(parseSettings({}));
});

test("the example file changes nothing as it stands", () => {
  const example = readFileSync(fileURLToPath(new URL("../../.env.example", import.meta.url)));
  expect(withDotenv(example)).toEqual(parseSettings({}));
});

test("a home may start with a tilde", () => {
  expect(parseSettings({ DEEPCRITICAL_HOME: "~/papers" }).DEEPCRITICAL_HOME).toBe(join(homedir(), "papers"));
});

test.each([
  ["MAX_ITERATIONS", "secret"],
  ["MAX_ITERATIONS", "0"],
  ["SEARCH_TIMEOUT", "-1"],
  ["DEEPCRITICAL_MAX_MINUTES", "Infinity"],
  ["LLM_PROVIDER", "sk-secret"],
  ["LOG_LEVEL", "secret"],
  ["OPENAI_API_KEY", "sk-secret\nmore"],
  ["PUBMED_BASE_URL", "localhost:80/secret"],
  ["LLM_BASE_URL", "http://me:secret@127.0.0.1/v1"],
  ["LLM_BASE_URL", "http://127.0.0.1/v1?key=secret"],
])("a bad %s is named, and its value is not repeated: %j", (name, value) => {
  const parse = () => parseSettings({ [name]: value });
  expect(parse).toThrow(ConfigurationError);
  expect(parse).toThrow(new RegExp(`^${name} (?!.*secret)`, "s"));
});

const LOCAL = "http://127.0.0.1:8080/v1";

test.each([
  [{}, undefined, undefined],
  [{ HF_TOKEN: "hf" }, "huggingface", "hf"],
  [{ HF_TOKEN: "hf", ANTHROPIC_API_KEY: "an" }, "anthropic", "an"],
  [{ OPENAI_API_KEY: "op", ANTHROPIC_API_KEY: "an", LLM_PROVIDER: "Anthropic" }, "anthropic", "an"],
  [{ OPENAI_API_KEY: "op", HF_TOKEN: "hf", LLM_PROVIDER: "none" }, undefined, undefined],
  [{ OPENAI_API_KEY: "op", HF_TOKEN: "hf", LLM_PROVIDER: "ollama" }, "ollama", undefined],
  [{ OPENAI_API_KEY: "op", LLM_BASE_URL: LOCAL }, "openai-compatible", undefined],
])("%j chooses the provider %s, with the key %s", (variables, provider, apiKey) => {
  const config = configuredModel(parseSettings(variables));
  expect([config?.provider, config?.apiKey]).toEqual([provider, apiKey]);
});

test("one provider's address and models are not used for another", () => {
  const settings = parseSettings({ LLM_PROVIDER: "ollama", LLM_BASE_URL: LOCAL, LLM_MODEL: "mine", HF_TOKEN: "hf" });
  expect(modelFrom("huggingface", settings)).toEqual({ provider: "huggingface", apiKey: "hf", fetch });
});
