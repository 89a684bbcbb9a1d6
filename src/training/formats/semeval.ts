import type { LabelledDocument } from "../LabelledDocument.ts";
import { refusal } from "./jsonRecords.ts";

const SENTENCE = /^\d+\s+"?(.*?)"?$/;
const LABEL = /^(?:Other|(.+?)\s*\(e([12]),\s*e(?!\2)[12]\))$/i;

function parseSentence(marked: string) {
  const offsets = new Map<string, number>();
  let removed = 0;
  const text = marked.replace(/<\/?e[12]>/gi, (tag, at: number) => {
    offsets.set(tag.toLowerCase(), at - removed);
    removed += tag.length;
    return "";
  });
  const spans = [1, 2].map((number) => ({
    start: offsets.get(`<e${number}>`) ?? text.length,
    end: offsets.get(`</e${number}>`) ?? 0,
  }));
  if (spans.some(({ start, end }) => start >= end)) return undefined;
  return { text, entities: spans.map((span) => ({ type: "Entity", mentions: [span] })) };
}

/** SemEval-2010 Task 8: a numbered sentence with <e1> and <e2>, its label, and a comment. */
export function semeval(text: string, path: string): LabelledDocument[] {
  const lines = text
    .split(/\r\n?|\n/)
    .map((line, index) => ({ line: line.trim(), refuse: refusal(`${path}:${index + 1}`) }))
    .filter(({ line }) => line !== "" && !/^Comment\b/i.test(line));
  const documents: LabelledDocument[] = [];
  for (let index = 0; index < lines.length; index += 2) {
    const { line, refuse } = lines[index]!;
    const sentence =
      parseSentence(SENTENCE.exec(line)?.[1] ?? "") ??
      refuse("expected a number and a sentence with <e1>…</e1> and <e2>…</e2>");
    const next = lines[index + 1] ?? refuse("the sentence has no label");
    const [, relation, first] =
      LABEL.exec(next.line) ?? next.refuse("expected Other, or a label such as Cause-Effect(e1,e2)");
    const subject = Number(first) - 1;
    documents.push({ ...sentence, facts: relation ? [{ subject, relation, object: 1 - subject }] : [] });
  }
  return documents;
}
