import { createHash } from "node:crypto";
import { appendFileSync, cpSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { DEFAULT_LOCAL_MODEL } from "../src/app/embeddings.js";
import { loadSettings } from "../src/app/settings.js";
import type { EmbeddingService } from "../src/domain/embeddings.js";
import type { LocalEmbeddings } from "../src/models/embeddings/local.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Where the build is. With `nativeFolder`, that is a copy beside the onnxruntime-node installed there. */
export function builtRoot(nativeFolder?: string): string {
  if (!nativeFolder) return ROOT;
  const root = mkdtempSync(join(resolve(nativeFolder), "deepcritical-"));
  process.on("exit", () => rmSync(root, { recursive: true, force: true }));
  for (const name of ["dist", "package.json"]) cpSync(join(ROOT, name), join(root, name), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"));
  return root;
}

export async function builtService(nativeFolder?: string): Promise<LocalEmbeddings> {
  const built = await import(pathToFileURL(join(builtRoot(nativeFolder), "dist/models/embeddings/local.js")).href);
  const { EMBEDDING_MODEL: model = DEFAULT_LOCAL_MODEL, DEEPCRITICAL_MODEL_DIR: modelDir } = loadSettings();
  return new built.LocalEmbeddings({ model, modelDir });
}

/** Keeps vectors in a file, so that rankings can be tried without embedding the collection again. */
export async function withCache(service: EmbeddingService, file: string): Promise<EmbeddingService> {
  const model = await service.prepare();
  const keyOf = (text: string): string => createHash("sha256").update(`${model}\n${text}`).digest("hex");
  const lines = existsSync(file) ? readFileSync(file, "utf8").trim().split("\n") : [];
  const cached = new Map(lines.map((line) => line.split(" ") as [string, string]));
  return {
    local: true,
    prepare: async () => model,
    async embed(texts) {
      const missing = texts.filter((text) => !cached.has(keyOf(text)));
      for (const [index, vector] of (await service.embed(missing)).entries()) {
        const entry = [keyOf(missing[index] as string), Buffer.from(vector.buffer).toString("base64")] as const;
        cached.set(...entry);
        appendFileSync(file, `${entry.join(" ")}\n`);
      }
      const bytesOf = (text: string) => Uint8Array.from(Buffer.from(cached.get(keyOf(text)) as string, "base64"));
      return texts.map((text) => new Float32Array(bytesOf(text).buffer));
    },
  };
}
