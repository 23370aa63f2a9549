// Control characters can move the cursor or retitle a window; bidirectional overrides can reorder what is read.
const UNSAFE = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Text from a source or a model, made safe for a terminal. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => (/\s/.test(character) ? " " : ""));
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

export function printResult(text: string): void {
  process.stdout.write(`${printable(text).trimEnd()}\n`);
}

/** JSON leaves some control characters raw. Escaping them keeps the data whole and the terminal safe. */
export function printJson(value: unknown): void {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  process.stdout.write(`${JSON.stringify(value, null, 2).replace(UNSAFE, escaped)}\n`);
}

export function printNote(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function printWarnings(warnings: readonly string[]): void {
  for (const warning of warnings) printNote(`Warning: ${oneLine(warning)}`);
}

/** A reader that leaves early, such as `head`, is no fault. */
export function ignoreClosedPipes(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code === "EPIPE") return;
      if (stream === process.stdout) printNote(`Error: Cannot write the result (${error.message}).`);
      process.exit(1);
    });
  }
}
