import { z } from "zod";
import type { SearchOptions } from "../domain/search.js";
import type { HttpClient, Service } from "../io/http.js";
import { listOf, maybe, rowsOf, Text } from "./lenient.js";

export type WebProviderName = "searxng" | "brave" | "tavily";
export type WebHit = { url: string; title?: string; snippet?: string; date?: string };
export type WebReply = { hits: WebHit[]; warnings?: string[] };

type WebProvider = {
  service(apiKey: string | undefined): Service;
  ask(http: HttpClient, query: string, count: number, options: SearchOptions): Promise<WebReply>;
};

const text = maybe(Text);
const bearer = (apiKey?: string): Service["headers"] => (apiKey ? { authorization: `Bearer ${apiKey}` } : undefined);

const Results = rowsOf(
  z.object({ url: Text, title: text, content: text, publishedDate: text, published_date: text }).transform(
    ({ url, title, content, publishedDate, published_date }): WebHit => ({
      url,
      title,
      snippet: content,
      date: publishedDate ?? published_date,
    }),
  ),
);
const SearxngSchema = z.object({
  results: Results,
  unresponsive_engines: listOf(z.array(Text).transform(([name]) => name)),
});
const BraveSchema = z.object({
  type: z.literal("search"),
  web: z.object({ results: rowsOf(z.object({ url: Text, title: text, description: text, page_age: text })) }).nullish(),
});

export const WEB_PROVIDERS: Record<WebProviderName, WebProvider> = {
  searxng: {
    service: (apiKey) => ({
      name: "SearXNG",
      baseUrl: "http://localhost:8080",
      requestsPerSecond: 2,
      headers: bearer(apiKey),
      adviceWhenRefused: 'Add "json" to search.formats in its settings.yml.',
    }),
    async ask(http, q, _count, { signal, onRequest }) {
      const { results: hits, unresponsive_engines: down } = await http.get("search", {
        params: { q, format: "json", pageno: 1 },
        read: (body) => SearxngSchema.parse(JSON.parse(body)),
        signal,
        onRequest,
      });
      const names = down.join(", ");
      return { hits, warnings: names ? [`Some of SearXNG's engines did not answer: ${names}.`] : [] };
    },
  },
  brave: {
    service: (apiKey = "") => ({
      name: "Brave Search",
      baseUrl: "https://api.search.brave.com/res/v1",
      requestsPerSecond: 1,
      headers: { "x-subscription-token": apiKey, accept: "application/json" },
      adviceWhenRefused: "Check BRAVE_API_KEY.",
    }),
    async ask(http, q, count, { signal, onRequest }) {
      const { web } = await http.get("web/search", {
        params: { q, count },
        read: (body) => BraveSchema.parse(JSON.parse(body)),
        signal,
        onRequest,
      });
      const results = web?.results ?? [];
      return {
        hits: results.map(({ description, page_age, ...hit }) => ({ ...hit, snippet: description, date: page_age })),
      };
    },
  },
  tavily: {
    service: (apiKey) => ({
      name: "Tavily",
      baseUrl: "https://api.tavily.com",
      requestsPerSecond: 1,
      headers: bearer(apiKey),
      adviceWhenRefused: "Check TAVILY_API_KEY and its plan's limit.",
    }),
    ask: (http, query, count, { signal, onRequest }) =>
      http.post("search", {
        json: { query, max_results: count, search_depth: "basic" },
        read: (body) => ({ hits: z.object({ results: Results }).parse(JSON.parse(body)).results }),
        signal,
        onRequest,
      }),
  },
};
