import { DeepCriticalError } from "../domain/errors.js";

/** Something that is opened on first use and shared from then on. A failed opening is tried again next time. */
export class LazyResource<Resource extends { close(): Promise<void> }> {
  private opening: Promise<Resource> | undefined;
  private closed = false;

  constructor(private readonly open: () => Promise<Resource>) {}

  async get(): Promise<Resource> {
    if (this.closed) throw new DeepCriticalError("This app is closed. Make a new one with createDeepCritical().");
    this.opening ??= this.open().catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    });
    return this.opening;
  }

  async close(): Promise<void> {
    const { opening } = this;
    this.closed = true;
    this.opening = undefined;
    await (await opening?.catch(() => undefined))?.close();
  }
}
