import type { z } from "zod";
import type { DeepCritical } from "../../app/deep-critical.js";
import type { RunQueue } from "../../app/run-queue.js";
import type { Settings } from "../../app/settings.js";
import { ErrorSchema } from "../errors.js";
import type { Uploads } from "../uploads.js";

export type Services = { app: DeepCritical; queue: RunQueue; uploads: Uploads; settings: Settings };

type JsonBody<Schema> = { description: string; content: { "application/json": { schema: Schema } } };

/** A JSON body, as OpenAPI describes one. */
export function json<Schema extends z.ZodType>(description: string, schema: Schema): JsonBody<Schema> {
  return { description, content: { "application/json": { schema } } };
}

export const BAD_REQUEST = { 400: json("The message says what to mend", ErrorSchema) };
export const NO_SUCH_RUN = { 404: json("There is no such run", ErrorSchema) };
export const TOO_LARGE = { 413: json("The request is too large", ErrorSchema) };
