import { createRequire } from "node:module";
import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import { describeSetup, SetupSchema } from "../app/describe-setup.js";
import { QueueFullError, RunElsewhereError } from "../app/run-queue.js";
import { secretsIn } from "../app/settings.js";
import { ConfigurationError, InputError, UnknownRunError } from "../domain/errors.js";
import { DatabaseUnreachableError } from "../io/postgres-faults.js";
import { redact } from "../io/secrets.js";
import { createMcpFetch } from "../mcp/http.js";
import { type ErrorStatus, noSuchRoute, refuse } from "./errors.js";
import { json, type Services } from "./routes/describe.js";
import { addLibraryRoutes } from "./routes/library.js";
import { addReportRoutes } from "./routes/reports.js";
import { addRunRoutes } from "./routes/runs.js";

const { version, description } = createRequire(import.meta.url)("../../package.json");

const RETRY_SECONDS = "10";

/** The routes behind the guards. */
export function createApi(services: Services): OpenAPIHono {
  const { app, queue, settings } = services;
  const api = new OpenAPIHono({
    defaultHook: (result, c) => (result.success ? undefined : refuse(c, 400, describeIssues(result.error))),
  });
  api.use("/api/*", async (c, next) => {
    c.header("Cache-Control", "no-store");
    await next();
  });

  api.openapi(
    createRoute({
      method: "get",
      path: "/api/info",
      summary: "Say what this server can use",
      responses: { 200: json("Its judge, modes and sources", SetupSchema) },
    }),
    async (c) => c.json(await describeSetup(app, settings), 200),
  );
  addRunRoutes(api, services);
  addReportRoutes(api, services);
  addLibraryRoutes(api, services);

  const mcp = createMcpFetch(app, queue);
  api.all("/mcp", (c) => mcp(c.req.raw));

  api.openAPIRegistry.registerPath({
    method: "get",
    path: "/healthz",
    summary: "Check that the server is up",
    security: [],
    responses: { 200: json("It is", z.object({ status: z.literal("ok") })) },
  });
  api.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  api.doc31("/openapi.json", {
    openapi: "3.1.0",
    info: { title: "DeepCritical", version, description },
    security: settings.DEEPCRITICAL_TOKEN ? [{ token: [] }] : [],
  });

  api.notFound(noSuchRoute);
  api.onError((error, c) => {
    if (error instanceof HTTPException) {
      return refuse(c, 400, "The body is not JSON. Send a JSON object, with Content-Type: application/json.");
    }
    const status = statusOf(error);
    const message = redact(error.message, secretsIn(settings));
    if (status === 429 || status === 503) c.header("Retry-After", RETRY_SECONDS);
    if (status >= 500) console.error(`Error: ${c.req.method} ${c.req.routePath}: ${message}`);
    return refuse(c, status, message);
  });
  return api;
}

function statusOf(error: Error): ErrorStatus {
  if (error instanceof UnknownRunError) return 404;
  if (error instanceof RunElsewhereError) return 409;
  if (error instanceof QueueFullError) return 429;
  if (error instanceof DatabaseUnreachableError) return 503;
  if (error instanceof InputError) return 400;
  // A request may ask for what is not set up. A fault of the database, which has a cause, is not the client's to mend.
  return error instanceof ConfigurationError && !error.cause ? 400 : 500;
}

/** Our own messages are sentences that name their field; zod's are not. */
function describeIssues({ issues }: z.ZodError): string {
  const sentences = issues.map(({ path, message }) =>
    message.endsWith(".") ? message : `${path.join(".")}: ${message}.`,
  );
  return [...new Set(sentences)].join(" ");
}
