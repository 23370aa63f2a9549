#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { ConfigurationError, messageOf } from "../domain/errors.js";
import { redact } from "../io/secrets.js";
import { addDatabaseCommands } from "./commands/database.js";
import { addDedupeCommand } from "./commands/dedupe.js";
import { addDemoCommand } from "./commands/demo.js";
import { addDoctorCommand } from "./commands/doctor.js";
import { addLibraryCommands } from "./commands/library.js";
import { addMcpCommand } from "./commands/mcp.js";
import { addMetaCommand } from "./commands/meta.js";
import { addResearchCommands } from "./commands/research.js";
import { addRunsCommands } from "./commands/runs.js";
import { addSearchCommand } from "./commands/search.js";
import { addServeCommand } from "./commands/serve.js";
import { addWorkerCommand } from "./commands/worker.js";
import { EXIT, failWith } from "./exit-status.js";
import { ignoreClosedPipes, printable, printNote } from "./output.js";

const { version, description } = createRequire(import.meta.url)("../../package.json");

const program = new Command("deepcritical")
  .description(description)
  .version(version)
  .configureOutput({ outputError: (text, write) => write(printable(text).replace(/^error/, "Error")) })
  .showHelpAfterError("Add --help to see the usage. Put a question or a query in quotes.")
  .exitOverride();

addResearchCommands(program);
addSearchCommand(program);
addLibraryCommands(program);
addDedupeCommand(program);
addMetaCommand(program);
addRunsCommands(program);
addServeCommand(program);
addWorkerCommand(program);
addDatabaseCommands(program);
addMcpCommand(program);
addDoctorCommand(program);
addDemoCommand(program);
ignoreClosedPipes();

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    if (error.exitCode !== 0) failWith(EXIT.usage);
  } else if (error instanceof Error && error.name === "AbortError") {
    printNote("Interrupted.");
    failWith(EXIT.interrupted);
  } else {
    printNote(`Error: ${redact(messageOf(error))}`);
    failWith(error instanceof ConfigurationError ? EXIT.usage : EXIT.failure);
  }
}
