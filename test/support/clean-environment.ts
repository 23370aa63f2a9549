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
