import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { readSharedText } from "./shared-data.js";

export type Reply = {
  status?: number;
  headers?: Record<string, string>;
  body?: string;
  json?: unknown;
  /** A path under the shared `recordings/` folder. */
  recording?: string;
  delayMs?: number;
  /** After half the body, "cut-off" drops the connection and "stalled" goes quiet. "silent" sends nothing at all. */
  fault?: "cut-off" | "stalled" | "endless" | "silent";
};

export type SeenRequest = {
  method: string;
  path: string;
  /** From the address and from a posted form. */
  params: URLSearchParams;
  headers: IncomingHttpHeaders;
  body: string;
  /** Arrival, by `performance.now()`. */
  at: number;
};

/** A server on 127.0.0.1. A script's replies are given in order, and its last one repeats. */
export async function startStandIn(script: Reply[] | ((request: SeenRequest) => Reply | Promise<Reply>)) {
  const requests: SeenRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const at = performance.now();
    try {
      const { method = "GET", headers } = incoming;
      const { pathname: path, searchParams: params } = new URL(incoming.url ?? "/", "http://127.0.0.1");
      const body = await text(incoming);
      if (headers["content-type"]?.includes("x-www-form-urlencoded")) {
        for (const [name, value] of new URLSearchParams(body)) params.append(name, value);
      }
      const request = { method, path, params, headers, body, at };
      const turn = requests.push(request);
      const reply = Array.isArray(script) ? script[Math.min(turn, script.length) - 1] : await script(request);
      await send(reply ?? {}, response, at);
    } catch (error) {
      response.writeHead(500).end(String(error));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

async function send(reply: Reply, response: ServerResponse, arrivedAt: number) {
  const { status = 200, json, recording, delayMs, fault } = reply;
  const body = recording ? readSharedText(`recordings/${recording}`) : (reply.body ?? JSON.stringify(json) ?? "");
  if (delayMs) await sleep(Math.max(0, arrivedAt + delayMs - performance.now()), undefined, { ref: false });
  if (fault === "silent") return;
  const type = /^\s*[{[]/.test(body) ? "application/json" : /^\s*</.test(body) ? "text/xml" : "text/plain";
  response.writeHead(status, { "content-type": `${type}; charset=utf-8`, ...reply.headers });
  if (!fault) response.end(body);
  else if (fault === "endless") Readable.from(forever(body)).pipe(response);
  else response.write(body.slice(0, body.length / 2), () => fault === "cut-off" && response.destroy());
}

function* forever(start: string) {
  yield start;
  while (true) yield " ".repeat(65_536);
}

/** The most requests that arrived within any one second. */
export function busiestSecond(requests: { at: number }[]) {
  return Math.max(0, ...requests.map(({ at }) => requests.filter((r) => r.at >= at && r.at < at + 1000).length));
}
