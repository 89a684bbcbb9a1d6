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
