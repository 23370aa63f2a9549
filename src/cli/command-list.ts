import type { Command } from "commander";

type Listed = {
  name: string;
  description: string;
  /** Gives the function that adds the command's arguments, options and action. */
  load(): Promise<(command: Command) => void>;
};

const COMMANDS: Listed[] = [
  {
    name: "research",
    description: "answer a question with a cited report",
    load: async () => (await import("./commands/research.js")).defineResearch,
  },
  {
    name: "repurpose",
    description: "rank existing drugs that might treat a disease",
    load: async () => (await import("./commands/research.js")).defineRepurpose,
  },
  {
    name: "search",
    description: "show what the sources return for a query",
    load: async () => (await import("./commands/search.js")).defineSearch,
  },
  {
    name: "library",
    description: "import, search and export your own papers",
    load: async () => (await import("./commands/library.js")).defineLibrary,
  },
  {
    name: "dedupe",
    description: "find and merge the duplicates in exports, and count them for a PRISMA diagram",
    load: async () => (await import("./commands/dedupe.js")).defineDedupe,
  },
  {
    name: "meta",
    description: "pool the studies in a CSV file, and draw forest and funnel plots",
    load: async () => (await import("./commands/meta.js")).defineMeta,
  },
  {
    name: "runs",
    description: "list, show, resume, update, export, replay and delete saved runs",
    load: async () => (await import("./commands/runs.js")).defineRuns,
  },
  {
    name: "serve",
    description: "serve the web app, the HTTP API and MCP",
    load: async () => (await import("./commands/serve.js")).defineServe,
  },
  {
    name: "worker",
    description: "do the runs that servers and batches queue in PostgreSQL",
    load: async () => (await import("./commands/worker.js")).defineWorker,
  },
  {
    name: "database",
    description: "move to PostgreSQL",
    load: async () => (await import("./commands/database.js")).defineDatabase,
  },
  {
    name: "mcp",
    description: "give an assistant the MCP tools, over stdin and stdout",
    load: async () => (await import("./commands/mcp.js")).defineMcp,
  },
  {
    name: "doctor",
    description: "check which sources and models can be reached, and what to set",
    load: async () => (await import("./commands/doctor.js")).defineDoctor,
  },
  {
    name: "demo",
    description: "answer a sample question, with no network and no key",
    load: async () => (await import("./commands/demo.js")).defineDemo,
  },
];

/** Lists every command, and loads only those named among the words typed, which keeps `--help` and each start quick. */
export async function addCommands(program: Command, typed: readonly string[]): Promise<void> {
  for (const { name, description, load } of COMMANDS) {
    const command = program.command(name).description(description);
    if (typed.includes(name)) (await load())(command);
  }
}
