import { expect, test } from "vitest";
import { createFront } from "../../src/server/front.js";
import { createWorkspace, QUESTION, storedText } from "../support/cli.js";
import { httpReply, startModelServer } from "../support/model-server.js";
import { expectRefusal, serve } from "../support/server.js";

const TOKEN = "a-long/test+token=";
const PATHS = ["/", "/healthz", "/api/runs", "/openapi.json", "/mcp"];

test("other sites are kept out, and no request names a file or an address", async () => {
  const server = await serve();
  const { host, port } = new URL(server.url);
  expect(host).toBe(`127.0.0.1:${port}`);
  for (const path of PATHS) {
    await expectRefusal(server.sendRaw(path, { host: `other.example:${port}` }), 403, /localhost/);
    await expectRefusal(server.sendRaw(path, { origin: "https://other.example" }, "POST"), 403, /another site/);
  }
  for (const name of ["localhost.other.example", "127.0.0.1.other.example"]) {
    await expectRefusal(server.sendRaw("/api/runs", { host: name, origin: `http://${name}` }), 403, /localhost/);
  }
  for (const origin of ["null", "http://127.0.0.1:1"]) {
    await expectRefusal(server.sendRaw("/api/runs", { origin }), 403, /another site/);
  }
  for (const own of [host, `localhost:${port}`, `[::1]:${port}`]) {
    expect((await server.sendRaw("/api/runs", { host: own, origin: `http://${own}` })).status).toBe(200);
  }
  const page = await server.send("/");
  expect(page.headers.get("content-type")).toContain("text/html");
  expect(page.headers.get("content-security-policy")).toContain("default-src 'self'");

  for (const path of ["/../cli/main.js", "/..%2fcli%2fmain.js"]) {
    await expectRefusal(server.sendRaw(path), 404, /There is no GET/);
  }
  await expectRefusal(server.sendRaw("/%2e%2e/cli/main.js"), 400, /malformed/);
  server.write("private.txt", "A private note on sumatriptan.");
  const [path, address] = [`${server.folder}/private.txt`, server.services.env.PUBMED_BASE_URL];
  for (const named of [path, address]) {
    const body = new FormData();
    body.append("files", named);
    await expectRefusal(server.send("/api/library/import", { method: "POST", body }), 400, /holds no file/);
    await expectRefusal(server.post("/api/runs", { question: QUESTION, sources: [named] }), 400, /Unknown source/);
  }
  await expectRefusal(server.post("/api/runs", { question: QUESTION, home: path, baseUrl: address }), 400, /Unknown/);
  expect(server.services.requests).toEqual([]);

  const taken = await server.run(["serve", "--port", port]);
  expect(taken).toMatchObject({ status: 2, stderr: expect.stringContaining("is in use") });
});

test("a token guards everything but the page and the health check, and no key is shown or stored", async () => {
  const keys = { DEEPCRITICAL_TOKEN: TOKEN, NCBI_API_KEY: "ncbi-test-secret", LLM_API_KEY: "model-test-secret" };
  const model = await startModelServer({ "*": httpReply(401, { error: { message: `Bad key ${keys.LLM_API_KEY}` } }) });
  const server = await serve({ ...model.env, ...keys, LOG_LEVEL: "debug" });
  for (const path of ["/", "/healthz"]) expect((await server.sendRaw(path)).status).toBe(200);
  for (const path of ["/api/runs", "/api/info", `/api/runs?token=${TOKEN}`, "/%61pi/runs", "/openapi.json", "/mcp"]) {
    await expectRefusal(server.sendRaw(path), 401, /token/);
  }
  for (const authorization of ["Bearer wrong", `Bearer ${TOKEN}x`, TOKEN, "Bearer"]) {
    await expectRefusal(server.sendRaw("/api/runs", { authorization }, "POST"), 401, /token/);
  }

  const id = await server.ask();
  expect((await server.finish(id)).warnings.join()).toMatch(/key/);
  expect(model.calls[0].headers.authorization).toContain(keys.LLM_API_KEY);
  expect(server.services.requests[0].params.get("api_key")).toBe(keys.NCBI_API_KEY);
  const ofRun = ["", "/events", "/page", "/export?format=html"].map((path) => `/api/runs/${id}${path}`);
  const shown = await Promise.all(
    ["/", "/api/info", "/openapi.json", ...ofRun].map(async (path) => (await server.send(path)).text()),
  );
  const everything = [...shown, server.output.stdout, server.output.stderr, storedText(server.home)].join();
  for (const key of Object.values(keys)) expect(everything.includes(key), key).toBe(false);
});

test("listening beyond loopback is refused without a token", async () => {
  const { run } = await createWorkspace();
  const refused = await run(["serve", "--port", "0", "--host", "0.0.0.0"]);
  expect(refused).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("DEEPCRITICAL_TOKEN") });
});

// In process, so that no test opens a port to other machines.
test("beyond loopback any Host will do, but not a missing token or another Origin", async () => {
  const front = createFront({ token: TOKEN, anyHost: true, api: async () => Response.json([]) });
  const send = (headers) => front.request("/api/runs", { headers: { host: "lab.example", ...headers } });
  const authorization = `Bearer ${TOKEN}`;
  expect((await send({ authorization, origin: "https://lab.example" })).status).toBe(200);
  await expectRefusal(send({}), 401, /token/);
  await expectRefusal(send({ authorization, origin: "https://other.example" }), 403, /another site/);
});
