import { BorderStyle, type IPropertiesOptions, LevelFormat, LineRuleType } from "docx";

// Word measures lengths in twips (1,440 to the inch) and type in half points.
const MARGIN = 1134;
const A4 = { width: 11906, height: 16838 };
export const PAGE = { size: A4, margin: { top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN } };
export const TEXT_WIDTH = A4.width - 2 * MARGIN;

const SANS = "Arial";
const INK = "1D2125";
const QUIET = "565E66";
export const MONOSPACE = "Courier New";
export const RULE = { style: BorderStyle.SINGLE, size: 8, color: INK };
export const HAIRLINE = { style: BorderStyle.SINGLE, size: 4, color: "D8D5CF" };
export const NO_RULE = { style: BorderStyle.NONE };

// Without the rule, LibreOffice takes the figure for a fixed height, and crops titles and plots to it.
const lines = (height: number) => ({ line: Math.round(height * 240), lineRule: LineRuleType.AUTO });
export const SINGLE_SPACED = lines(1);

const heading = (level: number, size: number, before: number, font = SANS, color = INK) => ({
  run: { font, size, color, bold: true },
  paragraph: { outlineLevel: level - 1, keepNext: true, spacing: { before, after: 120 } },
});

export const STYLES: IPropertiesOptions["styles"] = {
  default: {
    document: {
      run: { font: "Cambria", size: 21, language: { value: "en-GB" } },
      paragraph: { spacing: { after: 120, ...lines(1.12) } },
    },
    heading1: heading(1, 36, 0, "Cambria"),
    heading2: heading(2, 25, 360),
    heading3: heading(3, 21, 240, SANS, QUIET),
    hyperlink: { run: { color: "17558F" } },
  },
  paragraphStyles: [
    { id: "Normal", name: "Normal", quickFormat: true },
    { id: "Quote", name: "Quote", run: { color: QUIET }, paragraph: { indent: { left: 720 } } },
    {
      id: "Cell",
      name: "Table Text",
      run: { font: SANS, size: 17 },
      paragraph: { spacing: { after: 0, ...SINGLE_SPACED } },
    },
    { id: "Code", name: "Code", run: { font: MONOSPACE, size: 17 }, paragraph: { spacing: SINGLE_SPACED } },
    { id: "Footer", name: "footer", run: { font: SANS, size: 16, color: QUIET }, paragraph: { alignment: "right" } },
  ],
};

const list = (reference: string, format: (typeof LevelFormat)[keyof typeof LevelFormat], text: string) => ({
  reference,
  levels: [{ level: 0, format, text, style: { paragraph: { indent: { left: 440, hanging: 440 } } } }],
});

export const NUMBERING: IPropertiesOptions["numbering"] = {
  config: [list("bullets", LevelFormat.BULLET, "•"), list("numbers", LevelFormat.DECIMAL, "%1.")],
};
