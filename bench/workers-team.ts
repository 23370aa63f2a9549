import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

export type Team = ReturnType<typeof createTeam>;

/** Starts the built command's processes with one set of settings, and ends them all. */
export function createTeam(settings: Record<string, string | undefined>) {
  const folder = mkdtempSync(join(tmpdir(), "deepcritical-bench-"));
  const env = { DEEPCRITICAL_HOME: folder, DEEPCRITICAL_QUEUE_LENGTH: "1000", EMBEDDING_PROVIDER: "none", ...settings };
  const alive = new Set<ChildProcess>();
  /** What the processes that ended unasked, and with a fault, had said last. */
  const crashes: string[] = [];

  /** Resolves when the command first prints a result. */
  async function start(...args: string[]): Promise<{ child: ChildProcess; line: string }> {
    const child = spawn(process.execPath, [CLI, ...args], { cwd: folder, env });
    let said = "";
    child.stderr.on("data", (text) => {
      said = `${said}${text}`.slice(-2000);
    });
    alive.add(child);
    const closed = once(child, "close").then(([status]) => {
      alive.delete(child);
      if (status !== 0 && !child.killed) crashes.push(said);
      throw new Error(`deepcritical ${args[0]} ended. ${said}`);
    });
    const [line] = await Promise.race([once(child.stdout, "data"), closed]);
    return { child, line: String(line) };
  }

  async function end(child: ChildProcess): Promise<void> {
    if (alive.has(child) && child.kill("SIGKILL")) await once(child, "close");
  }

  return {
    folder,
    crashes,
    start,
    end,
    /** Starts a server, and gives the function that asks it a question. */
    async serve(): Promise<(request: object) => Promise<string>> {
      const url = /http:\S+/.exec((await start("serve", "--port", "0")).line)?.[0];
      return async (request) => {
        const headers = { "content-type": "application/json" };
        const reply = await fetch(`${url}/api/runs`, { method: "POST", headers, body: JSON.stringify(request) });
        if (reply.status !== 202) throw new Error(await reply.text());
        return ((await reply.json()) as { id: string }).id;
      };
    },
    async close(): Promise<void> {
      await Promise.all([...alive].map(end));
      rmSync(folder, { recursive: true });
    },
  };
}
