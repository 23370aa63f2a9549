import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { ConfigurationError, RateLimitError, SearchError } from "../../src/domain/errors.js";
import { HttpClient } from "../../src/io/http.js";
import { createProxyFetch } from "../../src/io/proxy.js";
import { busiestSecond, startStandIn } from "../support/stand-in.js";
import { watchDepartures } from "./departures.js";

const OK = { json: { ok: true } };

async function setUp({ task, onTestFinished }, script, { requestsPerSecond = 10, ...options } = {}) {
  const server = await startStandIn(script);
  onTestFinished(server.close);
  const client = new HttpClient({ name: task.id, baseUrl: server.url, requestsPerSecond, acceptsForms: true }, options);
  const get = (extra = {}) => client.get("path", { params: { api_key: "SECRET" }, read: JSON.parse, ...extra });
  return { ...server, get };
}

describe.concurrent("faults", () => {
  test.for([
    ["a 503", { status: 503, body: "SECRET" }, /unavailable \(HTTP 503\)/],
    ["a 429", { status: 429, body: "SECRET" }, /too many requests/],
    ["a web page", { body: "<!DOCTYPE html><p>SECRET" }, /a web page/],
    ["damaged JSON", { body: '{"SECRET' }, /damaged/],
    ["a cut-off body", { ...OK, fault: "cut-off" }, /cut its reply short/],
    ["a stalled body", { ...OK, fault: "stalled" }, /timed out/],
    ["silence", { fault: "silent" }, /timed out/],
  ])("%s is tried three times with growing waits, and no key is shown", async ([name, reply, message], context) => {
    const { get, requests } = await setUp(context, [reply], { timeoutMs: 2000 });
    let counted = 0;
    const error = await get({ onRequest: () => counted++ }).catch((thrown) => thrown);
    expect(error.constructor).toBe(name === "a 429" ? RateLimitError : SearchError);
    expect(error.message).toMatch(message);
    expect(inspect(error)).not.toContain("SECRET");
    expect([requests.length, counted]).toEqual([3, 3]);
    expect(requests[2].at - requests[1].at).toBeGreaterThan(950);
  });

  test("long parameters are posted, also on a retry", async (context) => {
    const { get, requests } = await setUp(context, [{ status: 502 }, OK]);
    const term = "x".repeat(3000);
    expect(await get({ params: { term } })).toEqual({ ok: true });
    expect([requests[1].method, requests[1].params.get("term")]).toEqual(["POST", term]);
  });

  test.for([
    [{ status: 400 }, /HTTP 400/],
    [{ fault: "endless" }, /more than 50 MB/],
  ])("%o is not tried again", async ([reply, message], context) => {
    const { get, requests } = await setUp(context, [reply]);
    await expect(get()).rejects.toThrow(message);
    expect(requests).toHaveLength(1);
  });

  test.for([() => "2", () => new Date(Date.now() + 4000).toUTCString()])("Retry-After %#", async (header, context) => {
    let refusals = 1;
    const { get, requests } = await setUp(
      context,
      () => (refusals-- > 0 ? { status: 429, headers: { "retry-after": header() } } : OK),
      { requestsPerSecond: 1 },
    );
    await Promise.all([get(), get()]);
    expect(requests[1].at - requests[0].at).toBeGreaterThan(1950);
  });

  test("a long Retry-After fails at once, and so do the next requests", async (context) => {
    const { get, requests } = await setUp(context, [{ status: 429, headers: { "retry-after": "3600" } }]);
    await expect(get()).rejects.toThrow(RateLimitError);
    await expect(get()).rejects.toThrow(RateLimitError);
    expect(requests).toHaveLength(1);
  });

  test("cancelling ends a request in flight and one in the queue, which is never sent", async (context) => {
    const controller = new AbortController();
    const reason = new Error("stop");
    const cancelOnArrival = () => {
      controller.abort(reason);
      return { fault: "silent" };
    };
    const { get, requests } = await setUp(context, cancelOnArrival, { requestsPerSecond: 1 });
    const results = await Promise.allSettled([1, 2].map(() => get({ signal: controller.signal })));
    expect(results.map((result) => result.reason)).toEqual([reason, reason]);
    expect(requests).toHaveLength(1);
  });
});

test("one limit covers retries and every client of a service, whatever its address", async (context) => {
  const first = await setUp(context, [{ status: 500 }, OK], { requestsPerSecond: 3 });
  const second = await setUp(context, [OK], { requestsPerSecond: 3 });
  const departures = watchDepartures();
  await Promise.all([first, second, first, second, first, second].map(({ get }) => get()));
  const requests = [...first.requests, ...second.requests];
  expect([requests.length, busiestSecond(departures)]).toEqual([7, 3]);
});

test("requests go through a proxy, unless their host is exempt", async (context) => {
  let tunnels = 0;
  const proxy = createServer().on("connect", (request, client) => {
    tunnels++;
    const upstream = connect(Number(request.url.split(":")[1]), "127.0.0.1");
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client
      .pipe(upstream)
      .on("error", () => client.destroy())
      .pipe(client)
      .on("error", () => upstream.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  context.onTestFinished(() => void proxy.close());
  const httpProxy = `127.0.0.1:${proxy.address().port}`;
  for (const [noProxy, expected] of [
    ["127.0.0.1", 0],
    ["", 1],
  ]) {
    const { get } = await setUp(context, [OK], { fetch: createProxyFetch({ httpProxy, noProxy }) });
    expect([await get(), tunnels]).toEqual([{ ok: true }, expected]);
  }
});

test("a bad address is a setting to mend", () => {
  const service = { name: "Test", baseUrl: "http://127.0.0.1", requestsPerSecond: 1 };
  expect(() => new HttpClient(service, { baseUrl: "http://me:SECRET@127.0.0.1" })).toThrow(ConfigurationError);
  expect(() => createProxyFetch({ httpsProxy: "ftp://me:SECRET@127.0.0.1" })).toThrow(
    /^HTTPS_PROXY is not(?!.*SECRET)/,
  );
});

test("the limit holds when the thread is busy between a request's turn and its sending", async (context) => {
  const { get } = await setUp(context, [OK], { requestsPerSecond: 1 });
  const departures = watchDepartures();
  const compute = () => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1200);
  await Promise.all([get({ onRequest: compute }), get()]);
  expect([departures.length, busiestSecond(departures)]).toEqual([2, 1]);
});
