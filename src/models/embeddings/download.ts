import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { z } from "zod";
import type { PrepareOptions } from "../../domain/embeddings.js";
import { limitBody } from "../../io/body-limit.js";

const STALL_MS = 15_000;
/** Less than this between two looks at the clock is a stall: a trickle would never finish. */
const LEAST_BYTES = 16_384;
const WRONG_FILE = "something else came in the place of a file";

/** What a file must be like. `text` is the shape of its JSON. */
export type FileKind = { megabytes: number; firstByte?: number; text?: z.ZodType };

type Options = {
  fetch?: typeof fetch;
  stallMs?: number;
  signal?: AbortSignal;
  onProgress?: PrepareOptions["onDownload"];
};

/**
 * False if there is no such file. A file gets its name only once it is whole and of its kind, since a sign-in page or
 * an error that was kept as the model would never be fetched again.
 */
export async function downloadFile(address: string, path: string, kind: FileKind, options: Options): Promise<boolean> {
  const { fetch: send = fetch, stallMs = STALL_MS, onProgress } = options;
  const ended = new AbortController();
  const stall = setTimeout(() => ended.abort(new Error(`no answer in ${stallMs / 1000} seconds`)), stallMs);
  const signal = AbortSignal.any([ended.signal, ...(options.signal ? [options.signal] : [])]);
  const partial = `${path}.${randomUUID()}.part`;

  async function* checked({ body, headers }: Response): AsyncGenerator<Uint8Array> {
    let [done, doneAtLastLook] = [0, 0];
    for await (const chunk of body ?? []) {
      if (done === 0 && chunk[0] !== (kind.firstByte ?? chunk[0])) throw new Error(WRONG_FILE);
      done += chunk.length;
      if (done - doneAtLastLook >= LEAST_BYTES) {
        doneAtLastLook = done;
        stall.refresh();
      }
      onProgress?.({ done, total: Math.max(done, Number(headers.get("content-length"))) });
      yield chunk;
    }
    if (done === 0) throw new Error("an empty file came");
  }

  try {
    const response = await send(address, { signal });
    if (response.status === 404) return false;
    if (!response.ok) throw new Error(`the hub answered ${response.status}`);
    if (response.headers.get("content-type")?.startsWith("text/html")) throw new Error("a web page came in its place");
    await mkdir(dirname(path), { recursive: true });
    await writeFile(partial, checked(limitBody(response, kind.megabytes)));
    if (kind.text && !isJsonLike(kind.text, await readFile(partial, "utf8"))) throw new Error(WRONG_FILE);
    await rename(partial, path);
    return true;
  } finally {
    clearTimeout(stall);
    // Lets go of a body that was not read.
    ended.abort();
    await rm(partial, { force: true });
  }
}

function isJsonLike(shape: z.ZodType, text: string): boolean {
  try {
    return shape.safeParse(JSON.parse(text)).success;
  } catch {
    return false;
  }
}
