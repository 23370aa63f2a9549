import { ConfigurationError } from "./errors.js";

export type Tally = { done: number; total: number };

export type PrepareOptions = {
  signal?: AbortSignal;
  /** "once", the default, leaves a download alone for a while after it has failed; "again" does not. */
  download?: "never" | "once" | "again";
  /** In bytes. */
  onDownload?: (progress: Tally) => void;
};

export type EmbedOptions = { signal?: AbortSignal; onProgress?: (progress: Tally) => void };

export interface EmbeddingService {
  /** False if texts leave this process. */
  readonly local: boolean;
  /**
   * Gets the model ready, and names it: vectors compare only under one name.
   * Throws a `ConfigurationError` if it cannot be had.
   */
  prepare(options?: PrepareOptions): Promise<string>;
  /** A unit vector for each text, in order. Prepares the model if need be. A long text is read from its start. */
  embed(texts: readonly string[], options?: EmbedOptions): Promise<Float32Array[]>;
}

/** The model is absent, which is no news: it was not to be fetched, or the user has been told that it could not be. */
export class ModelAbsentError extends ConfigurationError {}
