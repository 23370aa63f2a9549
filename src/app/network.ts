import { createProxyFetch } from "../io/proxy.js";
import type { Settings } from "./settings.js";

export function sourceFetch({ HTTP_PROXY, HTTPS_PROXY, NO_PROXY }: Settings): typeof fetch {
  return createProxyFetch({ httpProxy: HTTP_PROXY, httpsProxy: HTTPS_PROXY, noProxy: NO_PROXY });
}

/** What is said to a model on this machine stays on it, whatever proxy is set. */
export function modelFetch(settings: Settings): typeof fetch {
  const { NO_PROXY = "" } = settings;
  return sourceFetch({ ...settings, NO_PROXY: NO_PROXY === "*" ? "*" : `localhost,127.0.0.1,[::1],${NO_PROXY}` });
}
