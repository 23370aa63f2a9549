import { once } from "node:events";
import { Worker } from "node:worker_threads";

const RELAY = `
const { createServer, request } = require("node:http");
const { parentPort, workerData } = require("node:worker_threads");
const server = createServer((incoming, outgoing) => {
  const { url, method, headers } = incoming;
  parentPort.postMessage({ service: url.split("/")[1], at: performance.now() });
  const onward = request(workerData + url, { method, headers, agent: false }, (reply) =>
    reply.pipe(outgoing.writeHead(reply.statusCode, { "content-type": reply.headers["content-type"] })));
  incoming.pipe(onward.on("error", () => outgoing.destroy()));
}).listen(0, "127.0.0.1", () => parentPort.postMessage(server.address().port));`;

export type Arrival = { service: string; at: number };
type Relay = { env: Record<string, string>; arrivals: Arrival[]; close(): Promise<unknown> };

/**
 * Stands before the stand-ins whose addresses are in `env`, and times each arrival on a thread of its own. A stand-in
 * that is busy searching notes requests late, and so in bunches.
 */
export async function startCountingRelay(env: Record<string, string>): Promise<Relay> {
  const { origin } = new URL(Object.values(env)[0]);
  const worker = new Worker(RELAY, { eval: true, workerData: origin, execArgv: [] });
  const [port] = await once(worker, "message");
  const arrivals: Arrival[] = [];
  worker.on("message", (arrival) => arrivals.push(arrival));
  const relayed = Object.entries(env).map(([name, url]) => [name, url.replace(origin, `http://127.0.0.1:${port}`)]);
  return { env: Object.fromEntries(relayed), arrivals, close: () => worker.terminate() };
}
