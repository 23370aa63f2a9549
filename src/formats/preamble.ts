const LONGEST_PREAMBLE = 500;

/** Whether a file holds records that open with `start`. Notes that merely quote one are prose. */
export function opensWith(start: RegExp, head: string, name: string): boolean {
  const at = head.search(start);
  if (at < 0 || !/\.(?:txt|md|markdown)$/i.test(name)) return at >= 0;
  const preamble = head.slice(0, at).replace(/^%.*|\s/gm, "");
  return preamble.length <= LONGEST_PREAMBLE && !preamble.includes("```");
}
