// A developer's keys, proxies and addresses must never reach a test or a process that it starts.
const SETTING = /^(DEEPCRITICAL_|LLM_|OPENAI_|ANTHROPIC_|MODAL_|EMBEDDING_|WEB_SEARCH_)|_(API_KEY|BASE_URL|PROXY)$/i;

for (const name of Object.keys(process.env)) {
  if (
    SETTING.test(name) ||
    ["HF_TOKEN", "HF_ENDPOINT", "MAX_ITERATIONS", "SEARCH_TIMEOUT", "LOG_LEVEL"].includes(name)
  ) {
    delete process.env[name];
  }
}

// Only a test that asks for a model gets one.
process.env.EMBEDDING_PROVIDER = "none";
// Any run that is not offline asks Crossref. Without a stand-in it gets a port that fetch refuses to open.
process.env.CROSSREF_BASE_URL = "http://127.0.0.1:9";
process.env.OPENALEX_BASE_URL = "http://127.0.0.1:9";
process.env.OPENTARGETS_BASE_URL = "http://127.0.0.1:9";
