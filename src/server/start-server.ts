import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Settings } from "../app/settings.js";
import { ConfigurationError, messageOf } from "../domain/errors.js";
import { ApiThread } from "./api-thread.js";
import { malformedRequest } from "./errors.js";
import { createFront } from "./front.js";
import { isLoopback } from "./guards.js";

const LAST_WRITES_MS = 200;
const NEEDS_WORKERS =
  "Runs wait in PostgreSQL until a worker takes them. Start one or more, with the same settings: deepcritical worker";

export type RunningServer = {
  url: string;
  /** Rejects if the server can work no longer. */
  failed: Promise<never>;
  /** Saves this process's unfinished runs as interrupted, and stops listening. Workers keep theirs. */
  close(): Promise<void>;
};

/** Throws a `ConfigurationError` if the address cannot be used, or is not loopback and there is no token. */
export async function startServer(
  settings: Settings,
  { host, port }: { host: string; port: number },
): Promise<RunningServer> {
  const token = settings.DEEPCRITICAL_TOKEN;
  const anyHost = !isLoopback(host);
  if (anyHost && !token) {
    throw new ConfigurationError(
      `Listening on "${host}" would let other machines in. Set DEEPCRITICAL_TOKEN to a long random secret, or leave --host out.`,
    );
  }
  const api = await ApiThread.start(settings);
  const front = createFront({ token, anyHost, api: (request) => api.fetch(request) });
  const server = createServer(getRequestListener(front.fetch, { errorHandler: malformedRequest }));
  // A body that was refused half read would block its connection, and the client's next request would be lost.
  server.on("request", (request, reply) => reply.once("finish", () => request.removeAllListeners("data").resume()));
  try {
    await once(server.listen(port, host.replace(/^\[(.*)\]$/, "$1")), "listening");
  } catch (error) {
    await api.close();
    throw new ConfigurationError(
      (error as NodeJS.ErrnoException).code === "EADDRINUSE"
        ? `Port ${port} is in use. Stop the program that has it, or choose another with --port.`
        : `Cannot listen on ${host}, port ${port} (${messageOf(error)}). Check --host and --port.`,
    );
  }
  if (settings.DEEPCRITICAL_DATABASE_URL) console.error(NEEDS_WORKERS);
  const bound = server.address() as AddressInfo;
  return {
    url: `http://${isIPv6(bound.address) ? `[${bound.address}]` : bound.address}:${bound.port}`,
    failed: api.failed,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      await api.close();
      setTimeout(() => server.closeAllConnections(), LAST_WRITES_MS).unref();
      await closed;
    },
  };
}
