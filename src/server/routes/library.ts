import { createRoute, type OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { EvidenceSchema } from "../../domain/evidence.js";
import { MAX_UPLOAD_FILES, MAX_UPLOAD_MB } from "../limits.js";
import { BAD_REQUEST, json, type Services, TOO_LARGE } from "./describe.js";

const MAX_RESULTS = 200;

const Imported = z.object({
  files: z.array(
    z.object({
      path: z.string().describe("The upload's own name"),
      format: z.string(),
      read: z.number(),
      added: z.number(),
      duplicates: z.number(),
      deleted: z.number().optional(),
      skipped: z.array(z.object({ where: z.string(), reason: z.string() })),
      error: z.string().optional(),
    }),
  ),
  warnings: z.array(z.string()),
});

export function addLibraryRoutes(api: OpenAPIHono, { app, uploads }: Services): void {
  api.openapi(
    createRoute({
      method: "post",
      path: "/api/library/import",
      summary: `Add up to ${MAX_UPLOAD_FILES} files, of ${MAX_UPLOAD_MB} MB in all, to the library`,
      // Not a zod schema, which would have the form parsed in this thread.
      requestBody: {
        required: true,
        content: {
          "multipart/form-data": {
            schema: {
              type: "object",
              required: ["files"],
              properties: {
                files: { type: "array", items: { type: "string", format: "binary" } },
                encoding: { type: "string", default: "utf-8" },
              },
            },
          },
        },
      },
      responses: { 200: json("What was read from each file", Imported), ...BAD_REQUEST, ...TOO_LARGE },
    }),
    async (c) => {
      const upload = { form: await c.req.arrayBuffer(), contentType: c.req.header("content-type") ?? "" };
      return c.json(await uploads.import(upload), 200);
    },
  );

  const error = `max must be a whole number from 1 to ${MAX_RESULTS}.`;
  const query = z.object({
    q: z.string({ error: "Give the words to search for in q." }),
    max: z.coerce.number({ error }).int({ error }).min(1, { error }).max(MAX_RESULTS, { error }).default(10),
  });
  api.openapi(
    createRoute({
      method: "get",
      path: "/api/library/search",
      summary: "Search the library",
      request: { query },
      responses: { 200: json("Best first", z.array(EvidenceSchema)), ...BAD_REQUEST },
    }),
    async (c) => {
      const { q, max } = c.req.valid("query");
      return c.json(await app.library.search(q, { maxResults: max }), 200);
    },
  );
}
