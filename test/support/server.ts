import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { expect, onTestFinished } from "vitest";
import { createWorkspace, QUESTION } from "./cli.js";
import { startStandIn } from "./stand-in.js";

export const JSON_TYPE = { "content-type": "application/json" };

/** Starts `serve` on a free port of a workspace, and gives a client for it. */
export async function serveIn(workspace, env = {}) {
  const { child, output, finished } = workspace.start(["serve", "--port", "0"], env);
  await Promise.race([once(child.stdout, "data"), finished]);
  const url = /http:\S+/.exec(output.stdout)?.[0];
  if (!url) throw new Error(`The server has not started. ${output.stderr}`);
  const token = env.DEEPCRITICAL_TOKEN ? { authorization: `Bearer ${env.DEEPCRITICAL_TOKEN}` } : {};

  const send = (path: string, init = {}) => fetch(url + path, { ...init, headers: { ...token, ...init.headers } });
  const get = async (path: string) => (await send(path)).json();
  const post = (path: string, body?: unknown) =>
    send(path, { method: "POST", headers: JSON_TYPE, body: JSON.stringify(body) });

  async function ask(fields = {}) {
    const reply = await post("/api/runs", { question: QUESTION, sources: ["pubmed"], ...fields });
    expect(reply.status).toBe(202);
    return (await reply.json()).id;
  }

  /** Resolves once the stream is open. Its `read` gives the events up to one of type `until`, or to the end. */
  async function follow(id: string, after?: string) {
    const reply = await send(`/api/runs/${id}/events`, { headers: after ? { "last-event-id": after } : {} });
    expect(reply.headers.get("content-type")).toContain("text/event-stream");
    return async function read(until?: string) {
      const events = [];
      const stream = reply.body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
      for await (const { data, ...event } of stream) {
        events.push({ ...event, data: JSON.parse(data) });
        if (event.event === until) break;
      }
      return events;
    };
  }
  const events = async (id: string, { after, until } = {}) => (await follow(id, after))(until);

  async function finish(id: string) {
    await events(id);
    return get(`/api/runs/${id}`);
  }

  /** Sends the path and the headers as they are, which fetch does not. */
  async function sendRaw(path: string, headers = {}, method = "GET") {
    const [reply] = await once(request(url, { path, headers, method, agent: false }).end(), "response");
    return new Response(await text(reply), { status: reply.statusCode, headers: reply.headers });
  }

  return { ...workspace, url, child, output, finished, send, sendRaw, get, post, ask, follow, events, finish };
}

export const serve = async (env = {}, options = {}) => serveIn(await createWorkspace(options), env);

/** Settings under which a run that searches Europe PMC waits for it until it is stopped. */
export async function silentEuropePmc() {
  const { url, close } = await startStandIn([{ fault: "silent" }]);
  onTestFinished(close);
  return { EUROPEPMC_BASE_URL: url };
}

export async function expectRefusal(reply: Response | Promise<Response>, status: number, message: RegExp) {
  const { status: given, headers } = await reply;
  expect({ status: given, body: await (await reply).json() }).toEqual({
    status,
    body: { error: { code: expect.any(String), message: expect.stringMatching(message) } },
  });
  expect(headers.get("content-type")).toContain("application/json");
}
