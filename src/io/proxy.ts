import { ConfigurationError } from "../domain/errors.js";

export type ProxySettings = { httpProxy?: string; httpsProxy?: string; noProxy?: string };

/** A `fetch` that goes through the given proxies. Throws a `ConfigurationError` for an address that is not one. */
export function createProxyFetch({ httpProxy, httpsProxy, noProxy = "" }: ProxySettings = {}): typeof fetch {
  if (!httpProxy && !httpsProxy) return fetch;
  // Empty strings, unlike undefined, keep undici from reading the environment.
  const settings = {
    httpProxy: proxyAddress(httpProxy, "HTTP_PROXY"),
    httpsProxy: proxyAddress(httpsProxy, "HTTPS_PROXY"),
    noProxy,
  };
  let agent: Promise<unknown> | undefined;
  return async (input, init) => {
    // undici is slow to load, and most commands send no request.
    agent ??= import("undici").then(({ EnvHttpProxyAgent }) => new EnvHttpProxyAgent(settings));
    return fetch(input, { ...init, dispatcher: await agent } as RequestInit);
  };
}

function proxyAddress(value: string | undefined, setting: string): string {
  if (!value) return "";
  const address = value.includes("://") ? value : `http://${value}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return address;
  // The value may hold a password, so it is not repeated.
  throw new ConfigurationError(`${setting} is not an HTTP proxy's address. Write it as http://host:port.`);
}
