import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { text } from "node:stream/consumers";
import type { App, ContainerProcess, Image, Sandbox } from "modal";
import { vi } from "vitest";
import type { ModalConnection, ModalPackage } from "../../src/sandbox/modal.js";

export const TOKENS = { tokenId: "ak-hush-1", tokenSecret: "as-hush-2" };

/** Stands in for the package. Its container runs the real command, as a process of this machine. */
export function fakeModal() {
  const exec = vi.fn(async ([, ...args]: string[]) => {
    const child = spawn(process.execPath, args, { env: {}, stdio: ["pipe", "pipe", "ignore"] });
    const exit = once(child, "exit");
    terminate.mockImplementation(async () => void child.kill());
    return {
      stdin: { writeText: async (input) => void child.stdin.write(input) },
      closeStdin: async () => void child.stdin.end(),
      stdout: { readText: () => text(child.stdout) },
      wait: () => exit.then(([code, signal]) => code ?? 128 + constants.signals[signal as NodeJS.Signals]),
    } as ContainerProcess<string>;
  });
  const terminate = vi.fn(async () => {});
  const remote = { exec, terminate } as unknown as Sandbox;
  const create = vi.fn<ModalConnection["sandboxes"]["create"]>(async () => remote);
  const close = vi.fn();
  const modal: ModalPackage = {
    ModalClient: class implements ModalConnection {
      apps = { fromName: async () => ({}) as App };
      images = { fromRegistry: () => ({}) as Image };
      sandboxes = { create };
      close = close;
    },
  };
  return { modal, remote, create, exec, terminate, close };
}
