import { type ReactNode, useEffect, useRef } from "react";
import { useAccess } from "./api/token.js";
import { AskScreen } from "./ask/ask-screen.js";
import { LibraryScreen } from "./library/library-screen.js";
import { PastRuns } from "./run/past-runs.js";
import { RunScreen } from "./run/run-screen.js";
import { TokenScreen } from "./token-screen.js";
import { ErrorBoundary } from "./ui/error-boundary.js";
import { usePath } from "./ui/navigation.js";
import { Title } from "./ui/title.js";

const TABS = [
  { path: "", name: "Ask" },
  { path: "runs", name: "Past runs" },
  { path: "library", name: "Library" },
];

function screenAt(path: string): ReactNode {
  if (path === "") return <AskScreen />;
  if (path === "runs") return <PastRuns />;
  if (path === "library") return <LibraryScreen />;
  if (path.startsWith("runs/")) return <RunScreen id={path.slice("runs/".length)} />;
  return (
    <div className="shell-column">
      <Title>There is no such page</Title>
      <a href="#/">Ask a question</a>
    </div>
  );
}

export function App(): ReactNode {
  const path = usePath();
  const access = useAccess();
  const main = useRef<HTMLElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each new screen starts at its top
  useEffect(() => void scrollTo(0, 0), [path]);

  return (
    <>
      <header className="shell-masthead">
        <button type="button" className="button shell-skip no-print" onClick={() => main.current?.focus()}>
          Skip to content
        </button>
        <a className="shell-brand" href="#/">
          <img src="icon.svg" alt="" width={26} height={26} />
          DeepCritical
        </a>
        <nav aria-label="Main" className="no-print">
          {TABS.map((tab) => (
            <a key={tab.path} href={`#/${tab.path}`} aria-current={tab.path === path ? "page" : undefined}>
              {tab.name}
            </a>
          ))}
        </nav>
      </header>
      <main className="shell-main" tabIndex={-1} ref={main}>
        <ErrorBoundary key={path}>
          {access === "open" ? screenAt(path) : <TokenScreen refused={access === "token-refused"} />}
        </ErrorBoundary>
      </main>
      <footer className="shell-footer no-print">A research aid, not medical advice. Read the quotes.</footer>
    </>
  );
}
