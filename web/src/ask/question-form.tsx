import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { type Info, type NewRun, startRun } from "../api/routes.js";
import { openRun } from "../ui/navigation.js";
import { Problem } from "../ui/states.js";
import { useAction } from "../ui/use-async.js";
import { ModeChoice, SourceChoice } from "./choices.js";

type Example = Pick<NewRun, "question" | "mode">;

const EXAMPLES: Example[] = [
  { question: "Is sumatriptan effective for acute migraine?", mode: "simple" },
  { question: "Does vitamin D prevent falls in older adults?", mode: "simple" },
  { question: "Do statins prevent stroke?", mode: "deep" },
  { question: "idiopathic pulmonary fibrosis", mode: "repurpose" },
];

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

export function QuestionForm({ info, aside }: { info: Info; aside: ReactNode }): ReactNode {
  const [question, setQuestion] = useState("");
  const [mode, setMode] = useState<NewRun["mode"]>("simple");
  const [sources, setSources] = useState(() =>
    info.sources.filter((it) => it.default && (it.name !== "library" || info.libraryCount > 0)).map((it) => it.name),
  );
  const [offline, setOffline] = useState(false);
  const field = useRef<HTMLTextAreaElement>(null);
  const { busy, error, perform } = useAction();

  function fillIn(example: Example): void {
    setQuestion(example.question);
    setMode(example.mode);
    field.current?.focus();
  }

  return (
    <>
      <form
        className="ask-form"
        onSubmit={(event) => {
          event.preventDefault();
          perform(() => startRun({ question, mode, offline, sources: offline ? ["library"] : sources }).then(openRun));
        }}
      >
        <label className="shell-label" htmlFor="question">
          {mode === "repurpose" ? "Disease" : "Your question"}
        </label>
        <textarea
          id="question"
          className="shell-input"
          ref={field}
          rows={2}
          required
          placeholder={mode === "repurpose" ? "The disease to find drugs for" : "Name a treatment and a condition"}
          value={question}
          onChange={(event) => setQuestion(event.target.value)}
          onKeyDown={submitOnEnter}
        />
        <ModeChoice usable={info.modes} chosen={mode} onChange={setMode} />
        <SourceChoice info={info} chosen={sources} onChange={setSources} offline={offline} onOffline={setOffline} />
        <Problem>{error}</Problem>
        <div className="ask-submit">
          <button type="submit" className="button primary" aria-disabled={busy}>
            {busy ? "Starting…" : "Research"}
          </button>
          <p className="shell-hint">
            <strong>Judge:</strong>{" "}
            {offline || info.judge === "builtin" ? "built-in rules, with no language model" : info.judge}
          </p>
        </div>
      </form>
      <div className="ask-more">
        <section>
          <h2 className="shell-label">Try an example</h2>
          <ul className="ask-examples">
            {EXAMPLES.filter((example) => info.modes.includes(example.mode)).map((example) => (
              <li key={example.question}>
                <button type="button" onClick={() => fillIn(example)}>
                  {example.mode === "repurpose" && "Drugs to repurpose for "}
                  {example.question}
                </button>
              </li>
            ))}
          </ul>
        </section>
        {aside}
      </div>
    </>
  );
}
