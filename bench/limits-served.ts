const MB = 2 ** 20;
const JSON_TYPE = { "content-type": "application/json" };

/** A body that states no length and never ends. */
const endless = (): ReadableStream => new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(65_536)) });

function formOf(files: number, bytes: number): FormData {
  const form = new FormData();
  for (let at = 0; at < files; at++) form.append("files", new Blob([new Uint8Array(bytes)]), `${at}.ris`);
  return form;
}

const UPLOAD = "/api/library/import";
const callOf = (name: string, input: object): RequestInit => ({
  headers: { ...JSON_TYPE, accept: "application/json, text/event-stream" },
  body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input } }),
});

export const REQUESTS: { name: string; path: string; init(): RequestInit; refusal: RegExp }[] = [
  {
    name: "server: body",
    path: "/api/runs",
    init: () => ({ headers: JSON_TYPE, body: " ".repeat(2 * MB) }),
    refusal: /1 MB/,
  },
  {
    name: "server: endless body",
    path: "/api/runs",
    init: () => ({ headers: JSON_TYPE, body: endless() }),
    refusal: /1 MB/,
  },
  { name: "server: upload", path: UPLOAD, init: () => ({ body: formOf(1, 101 * MB) }), refusal: /100 MB/ },
  { name: "server: endless upload", path: UPLOAD, init: () => ({ body: endless() }), refusal: /100 MB/ },
  { name: "server: 1,000 files", path: UPLOAD, init: () => ({ body: formOf(1001, 10) }), refusal: /1,?000 files/ },
  {
    name: "MCP: table",
    path: "/mcp",
    init: () => callOf("meta_analysis", { csv: "a".repeat(1_000_001) }),
    refusal: /1,?000,?000/,
  },
];

export const SANDBOXED = [
  { name: "sandbox: time", code: "while (true);", refusal: /time-limit/ },
  {
    name: "sandbox: memory",
    code: "const all = []; while (true) all.push(new Array(1e5).fill(1));",
    refusal: /memory-limit/,
  },
  { name: "sandbox: output", code: "while (true) print('a'.repeat(1000));", refusal: /output-limit/ },
];
