import { decodeHTML } from "entities";

/** Text without Markdown, tags and footnote marks, and with one spelling for spaces, dashes and decimal points. */
export function plain(text: string): string {
  const unmarked = text
    .replace(/<(sup|xref)\b[^<>]*>[^<>]*<\/\1>/g, "")
    .replace(/<\/?[a-z][\w:-]*(?: [^<>]*=[^<>]*)?\/?>/g, "")
    .replace(/\[[^\][]*\]\(#[^()]*\)|\^\([^()]*\)|\^[^\s^]{1,12}\^/g, "")
    .replace(/[*†‡§¶\\]|~(?=\S)|(?<=\S)~/g, "");
  return decodeHTML(unmarked)
    .replace(/(?<=(?<![\d.])\d{1,3})[,\u2009\u202f\u00a0](?=\d{3}(?!\d))/g, "")
    .replace(/\[\]\(#?\)/g, "")
    .replace(/\s+/g, " ")
    .replace(/-{2,3}/g, "–")
    .replace(/(?<=\d)·(?=\d)/g, ".")
    .replace(/(?<=\d) ?(?:%|per ?cent\b)/g, "%")
    .replace(/(?<=[([]) | (?=[)\]])/g, "")
    .trim();
}
