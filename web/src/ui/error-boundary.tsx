import { Component, type ReactNode } from "react";
import { Problem } from "./states.js";
import { messageOf } from "./use-async.js";

/** Keeps a fault in one view from blanking the whole page. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { fault?: string }> {
  override state: { fault?: string } = {};

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.fault === undefined) return this.props.children;
    return <Problem>This view cannot be shown ({this.state.fault}). Your runs are saved. Reload the page.</Problem>;
  }
}
