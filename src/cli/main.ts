#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { ConfigurationError, messageOf } from "../domain/errors.js";
import { redact } from "../io/secrets.js";
import { addCommands } from "./command-list.js";
import { EXIT, failWith } from "./exit-status.js";
import { ignoreClosedPipes, printable, printNote } from "./output.js";

const { version, description } = createRequire(import.meta.url)("../../package.json");

const program = new Command("deepcritical")
  .description(description)
  .version(version)
  .configureOutput({ outputError: (text, write) => write(printable(text).replace(/^error/, "Error")) })
  .showHelpAfterError("Add --help to see the usage. Put a question or a query in quotes.")
  .exitOverride();

await addCommands(program, process.argv.slice(2));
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
