import { join } from "node:path";
import { getLoadablePath } from "sqlite-vec";
import { openDatabase } from "../io/database.js";
import { openPostgres } from "../io/postgres.js";
import { POSTGRES_LIBRARY_MIGRATIONS } from "./postgres-schema.js";
import { LIBRARY_MIGRATIONS, type LibraryDatabase } from "./schema.js";

export const LIBRARY_FILE = "library.db";

export function openLibraryDatabase(home: string, databaseUrl?: string): Promise<LibraryDatabase> {
  return databaseUrl
    ? openPostgres(databaseUrl, "library", POSTGRES_LIBRARY_MIGRATIONS)
    : openDatabase(join(home, LIBRARY_FILE), LIBRARY_MIGRATIONS, vectorExtension());
}

function vectorExtension(): string[] {
  try {
    return [getLoadablePath()];
  } catch {
    // Keywords work on a platform that sqlite-vec is not built for.
    return [];
  }
}
