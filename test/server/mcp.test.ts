import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { QUESTION } from "../support/cli.js";
import { serve } from "../support/server.js";

test("an MCP client with the token starts a run that the API can follow", async () => {
  const server = await serve({ DEEPCRITICAL_TOKEN: "a-test-token" });
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { authorization: "Bearer a-test-token" } };
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", server.url), { requestInit }));
  onTestFinished(() => client.close());
  const { structuredContent } = await client.callTool({ name: "start_research", arguments: { question: QUESTION } });
  expect((await server.events(structuredContent.id, { until: "started" }))[0].id).toBe("1");
});
