import { z } from "zod";
import type { ModelRequest } from "../domain/model.js";

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** The schema as strict servers accept it: every field required, nothing referenced, no defaults. */
export function toJsonSchema(schema: z.ZodType): JsonSchema {
  const { $schema: _dialect, ...shape } = z.toJSONSchema(schema, {
    override: ({ jsonSchema }) => {
      delete jsonSchema.default;
    },
  });
  return shape;
}

/** The system message. It spells out the shape, because some servers never show the schema to the model. */
export function instructionsFor({ system, schema }: ModelRequest<unknown>): string {
  return `${system}\n\nReply with one JSON object of this shape, and nothing else:\n${sketch(toJsonSchema(schema))}`;
}

// A third the length of the JSON Schema, which small models also tend to echo instead of filling in.
function sketch(schema: JsonSchema): string {
  if (schema.anyOf) return schema.anyOf.map(sketch).join(" | ");
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.type === "array") return `[${sketch(schema.items as JsonSchema)}]`;
  if (schema.type !== "object") return [schema.type].flat().join(" | ");
  const fields = Object.entries(schema.properties ?? {});
  return `{${fields.map(([name, field]) => `"${name}": ${sketch(field as JsonSchema)}`).join(", ")}}`;
}
