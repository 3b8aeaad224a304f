/** Lets timers, input and abort signals through during long work. */
export function yieldToEventLoop(): Promise<void> {
  // A timer idles for a millisecond or more, so it is only for browsers, which lack setImmediate.
  return new Promise((resolve) => (globalThis.setImmediate ?? setTimeout)(resolve));
}
