import type { ReactNode } from "react";
import { getInfo, startDemo } from "../api/routes.js";
import { openRun } from "../ui/navigation.js";
import { Problem, WhenLoaded } from "../ui/states.js";
import { Title } from "../ui/title.js";
import { useAction, useLoad } from "../ui/use-async.js";
import { QuestionForm } from "./question-form.js";

export function AskScreen(): ReactNode {
  const info = useLoad(getInfo);
  return (
    <div className="shell-column">
      <Title>What does the evidence say?</Title>
      <p className="shell-lede">
        DeepCritical searches the literature and the trial registry, and answers with a cited report. Code checks every
        quote and number against its source.
      </p>
      <WhenLoaded loaded={info} what="the server’s settings">
        {(value) => <QuestionForm info={value} aside={<Demo />} />}
      </WhenLoaded>
    </div>
  );
}

function Demo(): ReactNode {
  const { busy, error, perform } = useAction();
  return (
    <section>
      <h2 className="shell-label">See a report first</h2>
      <p className="shell-hint">Hydroxychloroquine in COVID-19, from a small sample library. It needs no network.</p>
      <button
        type="button"
        className="button"
        aria-disabled={busy}
        onClick={() => perform(() => startDemo().then(openRun))}
      >
        Run the demo
      </button>
      <Problem>{error}</Problem>
    </section>
  );
}
