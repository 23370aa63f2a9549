import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { openRecordFile } from "../../src/formats/record-file.js";

export async function readPath(path) {
  const { reader, entries } = await openRecordFile(path);
  const [records, skipped] = [[], []];
  for await (const entry of entries) {
    if (entry.kind === "record") records.push(entry.evidence);
    else skipped.push({ line: entry.line, reason: entry.reason });
  }
  return { format: reader.format, records, record: records[0], skipped };
}

/** Saves `content` under `name`, and reads it as an import does. */
export function readSaved(name, content) {
  const folder = mkdtempSync(join(tmpdir(), "deepcritical-documents-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), content);
  return readPath(join(folder, name));
}

/** A PDF whose pages are lists of `[text, y, size]`. */
export function pdfOf(pages, trailer = "") {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ...pages.flatMap((lines, at) => {
      const drawn = lines.map(([text, y, size = 10]) => `BT /F ${size} Tf 50 ${y} Td (${text}) Tj ET`).join("\n");
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + 2 * at} 0 R >>`,
        `<< /Length ${drawn.length} >>\nstream\n${drawn}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    index += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${file}${index}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF`;
}
