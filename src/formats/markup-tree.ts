export type Element = { name: string; attributes: Record<string, string>; children: (Element | string)[] };

function pairUp(plain: string, shifted: string): Map<string, string> {
  return new Map([...plain].map((character, index) => [character, shifted.charAt(index)]));
}

const RAISED = pairUp("0123456789+-−–‐=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁻⁼⁽⁾ⁿⁱ");
const LOWERED = pairUp("0123456789+-−–‐=()aehklmnopstx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₋₌₍₎ₐₑₕₖₗₘₙₒₚₛₜₓ");
// These mean the same on the line as above it.
const NEEDS_NO_SHIFT = /^(?:[®™©°*†‡§¶#′″'¹²³⁰-₎]*|st|nd|rd|th)$/;
const ACCENTS: Record<string, string> = {
  ".": "\u0307",
  "˙": "\u0307",
  "¯": "\u0304",
  "‾": "\u0304",
  "^": "\u0302",
  "~": "\u0303",
};

function shift(text: string, forms: Map<string, string>, mark: string): string {
  const core = text.trim();
  if (NEEDS_NO_SHIFT.test(core)) return text;
  const characters = [...core].map((character) => forms.get(character));
  return text.replace(core, () => (characters.includes(undefined) ? `${mark}(${core})` : characters.join("")));
}

const raise = (text = ""): string => shift(text, RAISED, "^");
const lower = (text = ""): string => shift(text, LOWERED, "_");
const bracket = (text = ""): string => (/^[\p{L}\p{N}.]*$/u.test(text) ? text : `(${text})`);
const localName = (element: Element): string => element.name.slice(element.name.indexOf(":") + 1);

/** An element's text in reading order, with powers, indices and MathML written out. White space is left as it is. */
export function flatten(node: Element | string): string {
  if (typeof node === "string") return node;
  if (localName(node) === "math") return formula(node);
  const text = node.children.map(flatten).join("");
  if (node.name === "sup") return raise(text);
  return node.name === "sub" ? lower(text) : text;
}

function formula(element: Element): string {
  const name = localName(element);
  if (name.startsWith("annotation")) return "";
  if (name === "mspace") return " ";
  // Text beside elements is only indentation.
  const elements = element.children.filter((child) => typeof child !== "string");
  if (elements.length === 0) {
    const text = element.children.join("").replace(/[\u2061-\u2064]/g, "");
    return name === "mtext" ? text : text.trim();
  }
  const parts = elements.map(formula);
  const [base = "", first = "", second] = parts;
  switch (name) {
    case "msup":
      return base + raise(first);
    case "msub":
    case "munder":
      return base + lower(first);
    case "msubsup":
    case "munderover":
      return base + lower(first) + raise(second);
    case "mover":
      return base + (ACCENTS[first] ?? raise(first));
    case "mfrac":
      return `${bracket(base)}/${bracket(first)}`;
    case "msqrt":
      return `√${bracket(parts.join(""))}`;
    case "mroot":
      return `${raise(first)}√${bracket(base)}`;
    case "mfenced": {
      const { open = "(", close = ")", separators = "," } = element.attributes;
      return open + parts.join(separators.charAt(0)) + close;
    }
    case "mmultiscripts": {
      const divider = elements.findIndex((child) => localName(child) === "mprescripts");
      if (divider < 0) return base + scripts(parts.slice(1));
      return scripts(parts.slice(divider + 1)) + base + scripts(parts.slice(1, divider));
    }
    case "mtable":
    case "mtr":
      return parts.join(" ");
    default:
      return parts.join("");
  }
}

function scripts(pairs: string[]): string {
  return pairs.map((text, index) => (index % 2 === 0 ? lower(text) : raise(text))).join("");
}
