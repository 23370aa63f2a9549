import { createRoute, type OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { exportRun, STORED_RUN_FORMATS } from "../../app/export-run.js";
import { toPage } from "../../report/page.js";
import { BAD_REQUEST, json, NO_SUCH_RUN, type Services } from "./describe.js";
import { params } from "./runs.js";

export function addReportRoutes(api: OpenAPIHono, { app }: Services): void {
  api.openapi(
    createRoute({
      method: "get",
      path: "/api/runs/{id}/page",
      summary: "Get a run laid out for the web app",
      request: { params },
      responses: { 200: json("Its shape follows the web app, and may change", z.unknown()), ...NO_SUCH_RUN },
    }),
    async (c) => c.json<object, 200>(toPage(await app.runs.get(c.req.valid("param").id)), 200),
  );

  const format = z.enum(STORED_RUN_FORMATS, { error: `Unknown format. Use one of ${STORED_RUN_FORMATS.join(", ")}.` });
  api.openapi(
    createRoute({
      method: "get",
      path: "/api/runs/{id}/export",
      summary: "Download a run",
      request: { params, query: z.object({ format: format.default("md") }) },
      responses: { 200: { description: "A file" }, ...BAD_REQUEST, ...NO_SUCH_RUN },
    }),
    async (c) => {
      const { id } = c.req.valid("param");
      const { format } = c.req.valid("query");
      const { body, mediaType, fileName } =
        format === "bundle" ? await app.runs.bundle(id) : await exportRun(await app.runs.get(id), format);
      return c.body(typeof body === "string" ? body : new Uint8Array(body), 200, {
        "Content-Type": mediaType,
        "Content-Disposition": `attachment; filename="${fileName.replace(/[^\w.-]/g, "_")}"`,
      });
    },
  );
}
