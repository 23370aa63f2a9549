import { createRoute, type OpenAPIHono } from "@hono/zod-openapi";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import { JUDGE_CHOICES } from "../../app/judge-choice.js";
import { ResearchRequestSchema } from "../../domain/request.js";
import { RunSchema, RunSummarySchema } from "../../domain/run.js";
import { ErrorSchema } from "../errors.js";
import { BAD_REQUEST, json, NO_SUCH_RUN, type Services, TOO_LARGE } from "./describe.js";

// Proxies close a connection that stays silent, as a queued run's would.
const HEARTBEAT_MS = 15_000;

const Run = RunSchema.meta({ id: "Run" });
const { shape } = ResearchRequestSchema;

// A limit that is left out comes from the server's settings, so the request's own defaults are taken off.
const NewRun = z
  .strictObject(
    {
      ...shape,
      judge: z.enum(JUDGE_CHOICES, { error: `Unknown judge. Use one of ${JUDGE_CHOICES.join(", ")}.` }).optional(),
      sources: z.array(z.string()).optional().describe("Default: those that /api/info marks"),
      maxRounds: shape.maxRounds.unwrap().optional(),
      maxTokens: shape.maxTokens.unwrap().optional(),
      maxMinutes: shape.maxMinutes.unwrap().optional(),
    },
    {
      // Were a misspelt "sources" ignored, a question meant for the library would go out to the public services.
      error: (issue) =>
        issue.code === "unrecognized_keys"
          ? `Unknown field: ${issue.keys.join(", ")}. The fields are listed in /openapi.json.`
          : 'Send a JSON object, such as {"question": "…"}.',
    },
  )
  .meta({ id: "NewRun" });

export const params = z.object({ id: z.string().describe("A run's id, or a unique start of one") });

const STARTED = {
  202: json("The run, which goes on in the background", Run),
  429: json("The queue is full", ErrorSchema),
  ...BAD_REQUEST,
  ...TOO_LARGE,
};
const ELSEWHERE = { 409: json("Another program is working on the run", ErrorSchema) };
const STOPPED = { 200: json("The run", Run), ...ELSEWHERE, ...NO_SUCH_RUN };

export function addRunRoutes(api: OpenAPIHono, { app, queue }: Services): void {
  api.openapi(
    createRoute({
      method: "post",
      path: "/api/runs",
      summary: "Start a run",
      request: { body: { required: true, ...json("What to research", NewRun) } },
      responses: STARTED,
    }),
    async (c) => {
      const { question, ...options } = c.req.valid("json");
      const run = await queue.start(question, options);
      return c.json(run, 202, { Location: `/api/runs/${run.id}` });
    },
  );

  api.openapi(
    createRoute({
      method: "post",
      path: "/api/demo",
      summary: "Start a run on the sample library",
      request: { query: z.object({ exclude: z.union([z.string(), z.array(z.string())]).optional() }) },
      responses: STARTED,
    }),
    async (c) => c.json(await queue.startDemo([c.req.valid("query").exclude ?? []].flat()), 202),
  );

  const continuations = {
    update: "Start a new version of a complete run; it will tell what changed",
    resume: "Go on with a run that was cut short, from its last saved step",
  };
  for (const action of ["update", "resume"] as const) {
    api.openapi(
      createRoute({
        method: "post",
        path: `/api/runs/{id}/${action}`,
        summary: continuations[action],
        request: { params },
        responses: { ...STARTED, ...ELSEWHERE, ...NO_SUCH_RUN },
      }),
      async (c) => {
        const run = await queue[action](c.req.valid("param").id);
        return c.json(run, 202, { Location: `/api/runs/${run.id}` });
      },
    );
  }

  api.openapi(
    createRoute({
      method: "get",
      path: "/api/runs",
      summary: "List the runs",
      responses: { 200: json("Newest first", z.array(RunSummarySchema)) },
    }),
    async (c) => c.json(await app.runs.list(), 200),
  );

  api.openapi(
    createRoute({
      method: "get",
      path: "/api/runs/{id}",
      summary: "Get a run",
      request: { params },
      responses: { 200: json("The run as it stands", Run), ...NO_SUCH_RUN },
    }),
    async (c) => c.json(await app.runs.get(c.req.valid("param").id), 200),
  );

  api.openapi(
    createRoute({
      method: "post",
      path: "/api/runs/{id}/cancel",
      summary: "Cancel a run; one that has finished stays as it is",
      request: { params },
      responses: STOPPED,
    }),
    async (c) => c.json(await queue.cancel(c.req.valid("param").id), 200),
  );

  api.openapi(
    createRoute({
      method: "delete",
      path: "/api/runs/{id}",
      summary: "Delete a run, cancelling it first if need be",
      request: { params },
      responses: STOPPED,
    }),
    async (c) => c.json(await app.runs.delete((await queue.cancel(c.req.valid("param").id)).id), 200),
  );

  const lastEventId = z.string().regex(/^\d*$/, { error: "Last-Event-ID must be the number of an event." });
  api.openapi(
    createRoute({
      method: "get",
      path: "/api/runs/{id}/events",
      summary: "Follow a run",
      request: { params, headers: z.object({ "last-event-id": lastEventId.optional() }) },
      responses: {
        200: {
          description: "Server-sent events, numbered from 1. The stream ends after `complete` or `error`.",
          content: { "text/event-stream": { schema: z.string() } },
        },
        ...BAD_REQUEST,
        ...NO_SUCH_RUN,
      },
    }),
    async (c) => {
      const run = await app.runs.get(c.req.valid("param").id);
      const afterId = Number(c.req.valid("header")["last-event-id"] ?? 0);
      return streamSSE(c, async (stream) => {
        const gone = c.req.raw.signal;
        // A write waits for a reader, and the reply to HEAD never has one.
        gone.addEventListener("abort", () => stream.abort());
        const heartbeat = setInterval(() => void stream.write(":\n\n"), HEARTBEAT_MS);
        try {
          for await (const { id, event } of queue.events(run.id, afterId, gone)) {
            await stream.writeSSE({ id: String(id), event: event.type, data: JSON.stringify(event) });
          }
        } finally {
          clearInterval(heartbeat);
        }
      });
    },
  );
}
