const MAX_ENTRIES = 100_000;
/** In UTF-16 code units. A longer text seldom comes twice, and would make the memory held unbounded. */
const MAX_KEY_LENGTH = 128;

/** Keeps the results of a pure function of a word or a name. */
export function memoised<Value extends {}>(compute: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    if (text.length > MAX_KEY_LENGTH) return compute(text);
    let value = known.get(text);
    if (value === undefined) {
      if (known.size >= MAX_ENTRIES) known.clear();
      // A copy: V8 keeps a whole document alive for the sake of a word sliced from it.
      const own = structuredClone(text);
      value = compute(own);
      known.set(own, value);
    }
    return value;
  };
}
