import { decodeHTMLStrict } from "entities";

const ACCENTS = new Map(
  Object.entries({
    "`": "\u0300",
    "'": "\u0301",
    "^": "\u0302",
    "~": "\u0303",
    "=": "\u0304",
    u: "\u0306",
    ".": "\u0307",
    '"': "\u0308",
    r: "\u030a",
    H: "\u030b",
    v: "\u030c",
    d: "\u0323",
    c: "\u0327",
    k: "\u0328",
  }),
);
// Greek letters and most mathematical signs have the same names in HTML, and need no entry.
const SYMBOLS = new Map(
  `ss ß,o ø,O Ø,l ł,L Ł,aa å,AA Å,ae æ,AE Æ,oe œ,OE Œ,i ı,j j,less <,greater >,backslash \\,asciitilde ~,asciicircum ^,
  braceleft {,braceright },underscore _,bar |,endash –,emdash —,degree °,circ °,registered ®,trademark ™,copyright ©,
  quotesingle ',quotedbl ",quoteleft ‘,quoteright ’,quotedblleft “,quotedblright ”,ldots …,dots …,cdot ·,infty ∞,to →,
  neq ≠,dollar $,percent %,pounds £,sim ~,periodcentered ·`
    .split(/,\s*/)
    .map((pair) => pair.split(" ") as [string, string]),
);
const STYLE =
  /^(?:text(?:it|bf|sc|rm|tt|sf|sl|up|normal)?|math(?:rm|it|bf|sf|cal)|emph|em|it|bf|sc|rm|tt|mbox|url|ensuremath|relax|mkbib\w+)$/;
const MATH = /(?<!\\)\$(?=[^\s$])((?:[^$\\]|\\.){1,200}?)(?<!\s)\$(?!\d)/g;
const TOKEN =
  /\\(?:([`'^~=."])|([urHvdck])(?=[ {])) ?(?:\{(\\[ij]|\p{L})\}|(\\[ij]\b ?|\p{L}))|\\text(super|sub)script\{([^{}]*)\}|\\([a-zA-Z]+)( ?)|\\(.)|[{}]|(?<!-)-{2,3}(?![->])|``|''|(?<=[\p{L}.])~(?=[\p{L}\d\\])/gsu;

/**
 * Text from a BibTeX value, with powers as <sup> and <sub>. Databases do not escape their text, so a bare "%", "$" or
 * "~5" means itself, and an unknown command is kept.
 */
export function latexToMarkup(latex: string): string {
  const text = latex.includes("$") ? latex.replace(MATH, mathToText) : latex;
  return text.replace(TOKEN, (token, sign, letter, braced, bare, shift, shifted, command, space, escaped) => {
    if (sign || letter) return `${(braced ?? bare).replace("\\", "").trim()}${ACCENTS.get(sign ?? letter)}`.normalize();
    if (shift) return `<${shift.slice(0, 3)}>${latexToMarkup(shifted)}</${shift.slice(0, 3)}>`;
    if (command) {
      if (STYLE.test(command)) return "";
      const found = symbol(command);
      if (found === undefined) return token;
      // TeX swallows the space after a command. That is meant inside a word, but not in "TNF-\alpha and".
      return /^\p{Script=Latin}$/u.test(found) ? found : found + space;
    }
    if (escaped) return /[\\,;\s]/.test(escaped) ? " " : escaped.replace(/[-/]/, "");
    return PUNCTUATION[token] ?? "";
  });
}

const PUNCTUATION: Record<string, string> = { "--": "–", "---": "—", "``": "“", "''": "”", "~": " " };

function mathToText(whole: string, formula: string): string {
  // "from $5 to 10$" is money.
  if (!/[\\^_<>=]|^\w$/.test(formula)) return whole;
  const shifted = formula.replace(
    /([\^_])(?:\{([^{}]*)\}|(\\[a-z]+|.))/g,
    (_all, mark, group, single) => `\\text${mark === "^" ? "super" : "sub"}script{${group ?? single}}`,
  );
  return `{${shifted}}`;
}

function symbol(command: string): string | undefined {
  const name = command.replace(/^(?:text|up(?=[a-z]{2})(?!arrow|silon))/, "");
  const decoded = SYMBOLS.get(name) ?? decodeHTMLStrict(`&${name};`);
  return decoded === `&${name};` ? undefined : decoded;
}

const ESCAPES: Record<string, string> = {
  "\\": "{\\textbackslash}",
  "{": "{\\textbraceleft}",
  "}": "{\\textbraceright}",
  "~": "{\\textasciitilde}",
  "^": "{\\textasciicircum}",
  "<": "{\\textless}",
  ">": "{\\textgreater}",
};

/** Text that TeX prints as it is, and that holds no command. */
export function textToLatex(text: string): string {
  return text.replace(/[\\{}~^<>%$&#_]/g, (sign) => ESCAPES[sign] ?? `\\${sign}`).replace(/([-`'])(?=\1)/g, "$1{}");
}
