/** A failure that the user can act on. The message names the offending value and the next step. */
export class SpangraphError extends Error {
  override readonly name = "SpangraphError";
  /** Stable, in upper snake case. */
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** An error's class and code do not survive the trip between threads, so ours travel as data. */
export type Reply<Value> = { value: Value } | { code: string; message: string };

export function openReply<Value>(reply: Reply<Value>): Value {
  if ("code" in reply) throw new SpangraphError(reply.code, reply.message);
  return reply.value;
}
