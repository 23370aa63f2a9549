import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export async function query<Row>(url: string, text: string): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

/** A PostgreSQL server in a temporary folder. Its programs come from POSTGRES_BIN, or else the PATH. */
export async function startCluster() {
  const folder = mkdtempSync(join(tmpdir(), "deepcritical-postgres-"));
  // PostgreSQL refuses to run as root.
  const idOfNobody = (flag: string): number => Number(execFileSync("id", [flag, "nobody"]));
  const user = process.getuid?.() === 0 ? { uid: idOfNobody("-u"), gid: idOfNobody("-g") } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program: string, ...args: string[]) =>
    promisify(execFile)(join(process.env.POSTGRES_BIN ?? "", program), ["-D", "data", ...args], {
      cwd: folder,
      ...user,
    });
  const port = await freePort();
  const urlOf = (database: string): string => `postgres://postgres@127.0.0.1:${port}/${database}`;
  const start = () => run("pg_ctl", "-l", "log", "-w", "start", "-o", `-h 127.0.0.1 -p ${port} -k ${folder}`);
  const stop = () => run("pg_ctl", "-m", "immediate", "-w", "stop");
  await run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale");
  await start();
  return {
    start,
    /** As in a crash: nothing is flushed, and the next start recovers from the log. */
    stop,
    async createDatabase(name: string): Promise<string> {
      await query(urlOf("postgres"), `create database ${name}`);
      return urlOf(name);
    },
    async remove(): Promise<void> {
      await stop().finally(() => rmSync(folder, { recursive: true }));
    },
  };
}
