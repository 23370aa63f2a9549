import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import PQueue from "p-queue";
import type { Settings } from "../app/settings.js";
import { InputError } from "../domain/errors.js";
import { DatabaseUnreachableError } from "../io/postgres-faults.js";
import type { ImportedFile } from "../library/library.js";

const WORKER = new URL("../../dist/server/upload-worker.js", import.meta.url);

export type Upload = { form: ArrayBuffer; contentType: string };
export type UploadJob = Upload & { settings: Settings; folder: string };
export type Imported = { files: ImportedFile[]; warnings: string[] };
export type UploadOutcome = Imported | { refusal: string } | { unreachable: string };

/** Imports uploads one at a time, each in a thread, so that neither runs nor requests wait for it. */
export class Uploads {
  readonly #settings: Settings;
  readonly #turns = new PQueue({ concurrency: 1 });
  #closed = false;
  #worker: Worker | undefined;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** Throws an `InputError` if the form cannot be used. */
  import(upload: Upload): Promise<Imported> {
    return this.#turns.add(async () => {
      const folder = await mkdtemp(join(tmpdir(), "deepcritical-upload-"));
      try {
        if (this.#closed) throw new InputError("The server is stopping. Send the files again when it is back.");
        const workerData: UploadJob = { ...upload, settings: this.#settings, folder };
        this.#worker = new Worker(WORKER, { workerData, transferList: [upload.form], execArgv: [] });
        const [outcome] = (await once(this.#worker, "message")) as [UploadOutcome];
        if ("refusal" in outcome) throw new InputError(outcome.refusal);
        // An error that crosses from a thread loses its class.
        if ("unreachable" in outcome) throw new DatabaseUnreachableError(outcome.unreachable);
        return outcome;
      } finally {
        await this.#worker?.terminate();
        await rm(folder, { recursive: true, force: true });
      }
    });
  }

  /** Stops the import under way. What it had saved stays. */
  async close(): Promise<void> {
    this.#closed = true;
    this.#worker?.postMessage("stop");
    await this.#turns.onIdle();
  }
}
