import { renderAsync } from "@resvg/resvg-js";
import { ImageRun, Paragraph } from "docx";
import { forestSvg } from "../../plots/forest-svg.js";
import { describeResult } from "../../stats/describe.js";
import type { Block } from "../document.js";
import { SINGLE_SPACED, TEXT_WIDTH } from "./docx-style.js";
import { plainLine } from "./safe-text.js";

const TWIPS_PER_PIXEL = 15;
const TALLEST_PIXELS = 930;
const ZOOM = 2.5;

/** Word draws the SVG. Programs that cannot, such as Google Docs, show the PNG. */
export async function drawPlot({ title, result }: Extract<Block, { type: "plot" }>, id: number): Promise<Paragraph> {
  const svg = forestSvg(result, { title });
  const picture = await renderAsync(svg, { fitTo: { mode: "zoom", value: ZOOM }, logLevel: "off" });
  const scale = Math.min(TEXT_WIDTH / TWIPS_PER_PIXEL / picture.width, TALLEST_PIXELS / picture.height);
  const image = new ImageRun({
    type: "svg",
    data: Buffer.from(svg),
    fallback: { type: "png", data: picture.asPng() },
    transformation: { width: picture.width * scale, height: picture.height * scale },
    altText: { id: String(id), name: "Forest plot", title: plainLine(title), description: describeResult(result) },
  });
  return new Paragraph({ children: [image], spacing: SINGLE_SPACED });
}
