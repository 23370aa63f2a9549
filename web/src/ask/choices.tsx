import type { ReactNode } from "react";
import { sourceName } from "../../../src/domain/source-names.js";
import { countOf } from "../../../src/text/phrases.js";
import type { Info, NewRun } from "../api/routes.js";
import { MODES } from "../ui/words.js";

type ModeProps = { usable: string[]; chosen: string; onChange: (mode: NewRun["mode"]) => void };

export function ModeChoice({ usable, chosen, onChange }: ModeProps): ReactNode {
  return (
    <fieldset>
      <legend className="shell-label">Mode</legend>
      <div className="ask-modes">
        {MODES.map(({ mode, name, summary }) => (
          <label key={mode}>
            <input
              type="radio"
              name="mode"
              checked={mode === chosen}
              disabled={!usable.includes(mode)}
              onChange={() => onChange(mode)}
            />
            <strong>{name}</strong>
            <small>{usable.includes(mode) ? summary : "Needs a language model."}</small>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

type SourceProps = {
  info: Info;
  chosen: string[];
  onChange: (sources: string[]) => void;
  offline: boolean;
  onOffline: (offline: boolean) => void;
};

export function SourceChoice({ info, chosen, onChange, offline, onOffline }: SourceProps): ReactNode {
  const { libraryCount } = info;
  return (
    <fieldset>
      <legend className="shell-label">Sources</legend>
      <div className="ask-sources">
        {info.sources.map(({ name }) => (
          <label key={name}>
            <input
              type="checkbox"
              checked={offline ? name === "library" : chosen.includes(name)}
              disabled={offline || (name === "library" && libraryCount === 0)}
              onChange={({ target }) =>
                onChange(target.checked ? [...chosen, name] : chosen.filter((it) => it !== name))
              }
            />
            {sourceName(name)}
            {name === "library" && ` (${libraryCount ? countOf(libraryCount, "record") : "empty"})`}
          </label>
        ))}
        {libraryCount > 0 && (
          <label>
            <input type="checkbox" checked={offline} onChange={({ target }) => onOffline(target.checked)} />
            Offline: use the library alone
          </label>
        )}
      </div>
    </fieldset>
  );
}
