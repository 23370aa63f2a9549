/** A word or phrase with its field tag, or a bracketed group, and the operator written before it ("" if none). */
export type Clause = { operator: string; operand: string | Clause[] };

const TOKEN = /[()]|(?:"[^"]*"|\[[^[\]]*\]|[^\s()"[\]])+/g;
const MAX_DEPTH = 100;

/** Never fails: stray quotes and brackets, empty groups and operators with nothing to join are left out. */
export function parseQuery(query: string): Clause[] {
  const tokens = (query.replace(/[“”]/g, '"').match(TOKEN) ?? []).values();
  const readGroup = (depth: number): Clause[] => {
    const clauses: Clause[] = [];
    let operator = "";
    for (let token = tokens.next().value; token !== undefined; token = tokens.next().value) {
      if (token === ")" && depth > 0) break;
      if (token === "NOT") operator = /^(?:AND|OR)$/.test(operator) ? `${operator} NOT` : token;
      else if (token === "AND" || token === "OR") operator = clauses.length > 0 ? token : "";
      else {
        const operand = token === "(" && depth < MAX_DEPTH ? readGroup(depth + 1) : token;
        if (typeof operand === "string" ? !/[\p{L}\p{N}]/u.test(operand) : operand.length === 0) continue;
        clauses.push({ operator, operand });
        operator = "";
      }
    }
    return clauses;
  };
  return readGroup(0);
}

export function writeQuery(clauses: readonly Clause[]): string {
  let query = "";
  for (const { operator, operand } of clauses) {
    const isGroup = typeof operand !== "string";
    // A field's name touches its group: TITLE:(a OR b), AREA[Phase](a OR b).
    const gap = isGroup && !operator && /[\]:]$/.test(query) ? "" : " ";
    query += `${gap}${operator && `${operator} `}${isGroup ? `(${writeQuery(operand)})` : operand}`;
  }
  return query.trim();
}

/** A well-formed query. Square brackets are dropped except where `syntax` matches, since there they mean something. */
export function tidyQuery(query: string, syntax: RegExp): string {
  const stray = new RegExp(`(${syntax.source})|[[\\]{}\\\\]`, "g");
  return writeQuery(parseQuery(query.replace(stray, (_, kept?: string) => kept ?? " ")));
}
