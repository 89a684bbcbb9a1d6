import { SpangraphError } from "../SpangraphError.ts";

/** In UTF-16 code units: several times the longest novel. */
const MAX_TEXT_LENGTH = 20_000_000;

export const isBlank = (text: string) => !/[^\s\p{Cc}\p{Cf}]/u.test(text);

/** Refuses a text that no model should be given. `subject` names the document in the message. */
export function checkText(text: string, subject = "The text", limit = MAX_TEXT_LENGTH): void {
  if (text.length > limit) {
    throw new SpangraphError(
      "TEXT_TOO_LONG",
      `${subject} has ${text.length} characters and the limit is ${limit}; split it into several documents.`,
    );
  }
  if (isBlank(text)) {
    throw new SpangraphError(
      "EMPTY_TEXT",
      `${subject} is empty or blank; give it some text or leave it out.`,
    );
  }
}
