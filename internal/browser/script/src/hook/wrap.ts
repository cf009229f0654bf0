// oxlint-disable-next-line no-explicit-any -- the wrapped functions have every signature
type Args = any[];
// oxlint-disable-next-line no-explicit-any -- likewise
type Around = (native: (...args: Args) => any, self: any, args: Args) => unknown;

/** Replaces a method by a proxy, which keeps its name, length and native look. */
export function wrap(owner: object, name: string, around: Around): void {
  const methods = owner as Record<string, (...args: Args) => unknown>;
  const native = methods[name];
  if (native) methods[name] = new Proxy(native, { apply: around });
}

export const apply = Reflect.apply;
