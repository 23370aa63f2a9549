import type { Context } from "hono";
import { z } from "zod";

const CODES = {
  400: "bad-request",
  401: "unauthorized",
  403: "forbidden",
  404: "not-found",
  409: "conflict",
  413: "too-large",
  429: "queue-full",
  500: "internal",
  503: "unavailable",
} as const;
export type ErrorStatus = keyof typeof CODES;

export const ErrorSchema = z
  .object({ error: z.object({ code: z.enum(CODES), message: z.string() }) })
  .meta({ id: "Error" });

const errorBody = (status: ErrorStatus, message: string): z.infer<typeof ErrorSchema> => ({
  error: { code: CODES[status], message },
});

export function refuse(c: Context, status: ErrorStatus, message: string): Response {
  return c.json(errorBody(status, message), status);
}

/** For a request that is too broken to reach a route. */
export function malformedRequest(): Response {
  return Response.json(errorBody(400, "The address or the Host header is malformed. Correct it."), { status: 400 });
}

export function noSuchRoute(c: Context): Response {
  return refuse(c, 404, `There is no ${c.req.method} ${c.req.path}. The routes are listed in /openapi.json.`);
}
