/** A record's fields under the file's own names. Whatever a reader does not take is left for `otherFields`. */
export class FieldBag {
  readonly #values = new Map<string, string[]>();

  get size(): number {
    return this.#values.size;
  }

  add(name: string, value: string | undefined): void {
    const text = value?.trim();
    if (!text) return;
    const values = this.#values.get(name);
    if (values) values.push(text);
    else this.#values.set(name, [text]);
  }

  peek(...names: string[]): string[] {
    return names.flatMap((name) => this.#values.get(name) ?? []);
  }

  /** Takes the first value of the first name that has one. */
  take(...names: string[]): string | undefined {
    for (const name of names) {
      const value = this.#values.get(name)?.shift();
      if (value) return value;
    }
    return undefined;
  }

  takeAll(...names: string[]): string[] {
    return names.flatMap((name) => this.#values.get(name)?.splice(0) ?? []);
  }

  /** Takes every value of the first name that has any. */
  takeFirstOf(...names: string[]): string[] {
    return this.takeAll(names.find((name) => this.#values.get(name)?.length) ?? "");
  }

  /** What `read` makes of the first value that it accepts. A value that holds more than that is left in place. */
  find(names: string[], read: (value: string) => string | undefined): string | undefined {
    for (const name of names) {
      const values = this.#values.get(name) ?? [];
      for (const [index, value] of values.entries()) {
        const found = read(value);
        if (found === value) values.splice(index, 1);
        if (found) return found;
      }
    }
    return undefined;
  }

  rest(): Record<string, string> {
    return Object.fromEntries([...this.#values].map(([name, values]) => [name, values.join("\n")]));
  }
}
