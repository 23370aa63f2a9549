import { onTestFinished } from "vitest";
import { startStandIn } from "../support/stand-in.js";

/** A tool pointed at a stand-in. Its `search` also gives what the tool reported through `onSearch`. */
export async function serve(Tool, script, options = {}) {
  const server = await startStandIn(script);
  onTestFinished(server.close);
  const tool = new Tool({ baseUrl: server.url, ...options });
  return { tool, requests: server.requests, search: (...args) => searchWith(tool, ...args) };
}

export async function searchWith(tool, query, maxResults = 10, options = {}) {
  const details = {};
  const evidence = await tool.search(query, maxResults, {
    ...options,
    onSearch: (seen) => Object.assign(details, seen),
  });
  return { evidence, ids: evidence.map(({ id }) => id), ...details };
}

export const concepts = (some) => ({ intervention: [], condition: [], outcome: [], comparator: [], ...some });
