import { createHash } from "node:crypto";
import { z } from "zod";
import { InputError } from "../domain/errors.js";
import { type Run, RunSchema } from "../domain/run.js";
import { type JournalEntry, JournalEntrySchema } from "./journal-entry.js";

const FORMAT = "deepcritical-bundle";
const BUNDLE_VERSION = 1;
export const MAX_BUNDLE_MB = 200;
export const MAX_BUNDLE_BYTES = MAX_BUNDLE_MB * 1_000_000;

const GET_ANOTHER = "Get another copy, or export it again: deepcritical runs export <id> --format bundle";

const EnvelopeSchema = z.looseObject({ format: z.literal(FORMAT) });
const BundleSchema = z.object({
  version: z.literal(BUNDLE_VERSION),
  digest: z.string(),
  release: z.string().describe("The version of DeepCritical that wrote it"),
  run: RunSchema,
  journal: z.array(JournalEntrySchema),
});
export type Bundle = z.infer<typeof BundleSchema>;

/** Of the values and their order, not of the bytes, so that indentation and line endings do not count. */
const digestOf = (content: object): string =>
  `sha256:${createHash("sha256").update(JSON.stringify(content)).digest("hex")}`;

/** In ASCII, which no terminal, mail program or change of encoding can harm. */
const toAscii = (json: string): string =>
  json.replace(/[\u007f-\uffff]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`);

export function writeBundle(content: { release: string; run: Run; journal: readonly JournalEntry[] }): {
  text: string;
  digest: string;
} {
  const head = { format: FORMAT, version: BUNDLE_VERSION };
  const digest = digestOf({ ...head, ...content });
  const text = `${toAscii(JSON.stringify({ ...head, digest, ...content }, null, 1))}\n`;
  if (text.length > MAX_BUNDLE_BYTES)
    throw new InputError(`The bundle would pass the limit of ${MAX_BUNDLE_MB} MB. Ask a narrower question.`);
  return { text, digest };
}

export const alteredBundle = (name: string, cause: string): InputError =>
  new InputError(`${name} is damaged or was altered: ${cause}. ${GET_ANOTHER}`);

/** Throws an `InputError` that names the cause, unless the bytes are a whole bundle as it was written. */
export function readBundle(bytes: Uint8Array, name: string): Bundle {
  const document = parseJson(bytes, name);
  if (!EnvelopeSchema.safeParse(document).success) throw notBundle(name, `it lacks "format": "${FORMAT}"`);
  const { digest, ...content } = document as Record<string, unknown>;
  if (Number.isInteger(content.version) && Number(content.version) > BUNDLE_VERSION) {
    throw new InputError(
      `${name} is a bundle of version ${content.version}, and this release reads up to version ${BUNDLE_VERSION}. Update DeepCritical.`,
    );
  }
  if (digest === undefined) throw alteredBundle(name, "it has no digest");
  if (digest !== digestOf(content)) throw alteredBundle(name, "its content does not match its digest");

  const { data, error } = BundleSchema.safeParse(document);
  if (error) throw alteredBundle(name, `${error.issues[0]?.path.join(".")} is not valid (${error.issues[0]?.message})`);
  const { status, report } = data.run;
  if (status !== "complete" || !report) throw alteredBundle(name, "its run is not complete");
  if (new Set(data.journal.map(({ key }) => key)).size < data.journal.length)
    throw alteredBundle(name, "it holds two responses to one request");
  return data;
}

const notBundle = (name: string, cause: string): InputError =>
  new InputError(`${name} is not a bundle: ${cause}. To write one: deepcritical runs export <id> --format bundle`);

function parseJson(bytes: Uint8Array, name: string): unknown {
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${name} is not UTF-8 text. If it is a bundle, unpack it or save it as UTF-8.`);
  }
  try {
    return JSON.parse(text);
  } catch {
    if (!text.includes(FORMAT)) throw notBundle(name, text.trim() ? "it is not JSON" : "it is empty");
    throw alteredBundle(name, /(?:^|\n)}\s*$/.test(text) ? "it is not valid JSON" : "it is cut off, or not valid JSON");
  }
}
