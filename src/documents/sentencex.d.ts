declare module "sentencex" {
  /** The sentences with their surrounding spaces, so that they add up to the text. */
  export function segment(language: string, text: string): string[];
}
