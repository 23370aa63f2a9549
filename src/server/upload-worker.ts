import { mkdtemp, writeFile } from "node:fs/promises";
import { dirname, join, parse, sep, win32 } from "node:path";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { DeepCritical } from "../app/deep-critical.js";
import { InputError } from "../domain/errors.js";
import { createDecoder } from "../formats/source-file.js";
import { DatabaseUnreachableError } from "../io/postgres-faults.js";
import { mapStrings } from "../report/export/safe-text.js";
import { MAX_UPLOAD_FILES } from "./limits.js";
import type { Imported, UploadJob, UploadOutcome } from "./uploads.js";

const MAX_NAME_BYTES = 255;
const HOW_TO_UPLOAD = 'Send multipart/form-data with one or more files in the field "files".';

const parent = parentPort as MessagePort;
const { form, contentType, settings, folder }: UploadJob = workerData;
const stop = new AbortController();
parent.on("message", () => stop.abort(new InputError("The server is stopping. Send the files again to add the rest.")));

async function readForm(): Promise<{ uploads: File[]; encoding?: string }> {
  const fields = await new Response(form, { headers: { "content-type": contentType } }).formData().catch(() => {
    throw new InputError(`The upload cannot be read. ${HOW_TO_UPLOAD}`);
  });
  const uploads = fields.getAll("files").filter((field) => typeof field !== "string");
  if (uploads.length === 0) throw new InputError(`The upload holds no file. ${HOW_TO_UPLOAD}`);
  if (uploads.length > MAX_UPLOAD_FILES) throw new InputError(`Send at most ${MAX_UPLOAD_FILES} files at a time.`);
  const encoding = String(fields.get("encoding") ?? "").trim() || undefined;
  // A wrong name is one fault, not one for each file.
  createDecoder(encoding);
  return { uploads, encoding };
}

/** A file's name tells its kind and may become a note's title, so it is kept, without anything that a path could use. */
function safeName(given: string): string {
  const name = win32.basename(given).replace(/[\p{Cc}<>:"|?*]/gu, "_");
  return /^[. ]*$/.test(name) ? "upload" : shortened(name);
}

function shortened(name: string): string {
  const { name: stem, ext } = parse(name);
  return Buffer.byteLength(name) > MAX_NAME_BYTES ? `${stem.slice(0, 60)}${ext.slice(0, 10)}` : name;
}

async function importForm(app: DeepCritical): Promise<Imported> {
  const { uploads, encoding } = await readForm();
  const paths: string[] = [];
  for (const upload of uploads) {
    // Two uploads may have one name.
    const path = join(await mkdtemp(folder + sep), safeName(upload.name));
    await writeFile(path, upload.stream());
    paths.push(path);
  }
  const warnings: string[] = [];
  const onWarning = (message: string): void => void warnings.push(message);
  const { files } = await app.library.import(paths, { encoding, onWarning, signal: stop.signal });
  return {
    files: files.map((file) => mapStrings(file, (text) => text.replaceAll(dirname(file.path) + sep, ""))),
    warnings,
  };
}

const app = new DeepCritical(settings);
const outcome: UploadOutcome = await importForm(app)
  .catch((error: unknown) => {
    if (error instanceof InputError) return { refusal: error.message };
    if (error instanceof DatabaseUnreachableError) return { unreachable: error.message };
    throw error;
  })
  .finally(() => app.close());
parent.postMessage(outcome);
