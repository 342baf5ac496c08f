// A browser may forbid storage, or have it full. Words then wait only as long as the page is open.
// `kind` is "localStorage" or "sessionStorage": even to look at one may throw.
export function stored(kind, use) {
  try {
    return use(globalThis[kind]);
  } catch {
    return undefined;
  }
}
