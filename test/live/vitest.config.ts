import { defineConfig } from "vitest/config";

// These checks call the real services, so their names do not end in ".test.ts" and `npm test` never finds them.
export default defineConfig({
  test: { include: ["test/live/*.live.ts"], reporters: ["verbose"], testTimeout: 180_000 },
});
