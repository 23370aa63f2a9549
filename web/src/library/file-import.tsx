import { type ReactNode, useRef, useState } from "react";
import { importFile } from "../api/routes.js";
import { Loading } from "../ui/states.js";
import { messageOf } from "../ui/use-async.js";
import { ImportResult, type Outcome } from "./import-result.js";

const ENCODINGS = { "": "UTF-8 (usual)", "windows-1252": "Windows-1252 or Latin-1", "utf-16le": "UTF-16" };

export function FileImport({ onImported }: { onImported: () => void }): ReactNode {
  const [encoding, setEncoding] = useState("");
  const [dragging, setDragging] = useState(false);
  const [waiting, setWaiting] = useState<File[]>([]);
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const turn = useRef(Promise.resolve());

  // One request for each file shows progress, and keeps one refused file from stopping the rest.
  function add(files: File[]): void {
    setWaiting((earlier) => [...earlier, ...files]);
    for (const file of files) {
      turn.current = turn.current.then(async () => {
        const results = await importFile(file, encoding).catch((error) => [
          { path: file.name, error: messageOf(error) },
        ]);
        setOutcomes((earlier) => [...earlier, ...results]);
        setWaiting((earlier) => earlier.slice(1));
        onImported();
      });
    }
  }

  return (
    <>
      <section
        aria-label="Add files"
        className={`library-drop no-print${dragging ? " dragging" : ""}`}
        onDragOver={(event) => {
          event.preventDefault();
          setDragging(true);
        }}
        onDragLeave={() => setDragging(false)}
        onDrop={(event) => {
          event.preventDefault();
          setDragging(false);
          add([...event.dataTransfer.files]);
        }}
      >
        <p className="shell-entry">Drop files here</p>
        <p className="shell-hint">RIS, PubMed, BibTeX, EndNote, CSV, PDF or notes</p>
        <label className="button primary">
          Choose files
          <input
            type="file"
            multiple
            className="visually-hidden"
            onChange={({ target }) => {
              add([...(target.files ?? [])]);
              target.value = "";
            }}
          />
        </label>
        <label className="shell-hint">
          Text encoding{" "}
          <select value={encoding} onChange={({ target }) => setEncoding(target.value)}>
            {Object.entries(ENCODINGS).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
        </label>
      </section>
      {waiting[0] && (
        <Loading>
          Importing {waiting[0].name}
          {waiting.length > 1 && `, then ${waiting.length - 1} more`}…
        </Loading>
      )}
      <div role="log" aria-label="Imported files">
        <ul className="shell-list">
          {outcomes.map((outcome, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: the list only grows, and names can repeat
            <ImportResult key={index} outcome={outcome} />
          ))}
        </ul>
      </div>
    </>
  );
}
