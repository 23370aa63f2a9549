import type { DeepCritical } from "../app/deep-critical.js";

/** Loads the app only when a command runs, which keeps `--help` quick, and closes it afterwards. */
export async function withApp<Result>(work: (app: DeepCritical) => Promise<Result>): Promise<Result> {
  const { createDeepCritical } = await import("../app/deep-critical.js");
  const app = createDeepCritical();
  try {
    return await work(app);
  } finally {
    await app.close();
  }
}
