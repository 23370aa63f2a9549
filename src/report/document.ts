import type { MetaResult } from "../domain/analysis.js";

/** A source's own words. `location` is their page or section, if they are from a full text. */
export type Quote = { text: string; location?: string };

/** A reference's number, and the quotes that the statement before it rests on. */
export type Cite = { cite: number; quotes?: Quote[] };

/** What a block is for. A format may use it to set the block apart, or to add to it. */
export type Role =
  | "answer"
  | "certainty"
  | "missing"
  | "warning"
  | "aside"
  | "studies"
  | "trials"
  | "searches"
  | "references"
  | "terminal";

/** A report's layout, apart from any file format. Strings are always plain text: each format escapes them. */
export type Inline = string | { strong: string } | { code: string } | { link: string; text: string } | Cite;

export type Line = Inline[];

export type Block = { role?: Role } & (
  | { type: "heading"; level: 1 | 2 | 3; text: string }
  | { type: "paragraph"; line: Line }
  | { type: "list"; ordered?: boolean; items: { line: Line; quotes?: Line[] }[] }
  | { type: "table"; header: string[]; rows: Line[][] }
  | { type: "code"; text: string }
  | { type: "plot"; title: string; result: MetaResult }
);

export const heading = (level: 1 | 2 | 3, text: string): Block => ({ type: "heading", level, text });
export const paragraph = (...line: Line): Block => ({ type: "paragraph", line });
export const bullets = (lines: readonly Line[]): Block[] =>
  lines.length > 0 ? [{ type: "list", items: lines.map((line) => ({ line })) }] : [];
export const table = (header: string[], rows: Line[][]): Block[] =>
  rows.length > 0 ? [{ type: "table", header, rows }] : [];

export const withRole = (role: Role, blocks: readonly Block[]): Block[] => blocks.map((block) => ({ ...block, role }));

/** A heading and its blocks, or nothing if there are none. */
export function section(title: string, blocks: readonly Block[], level: 2 | 3 = 2): Block[] {
  return blocks.length > 0 ? [heading(level, title), ...blocks] : [];
}
