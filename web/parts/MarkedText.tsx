import { useEffect, useRef } from "react";
import type { Span } from "../data.ts";
import { tinted } from "./Labels.tsx";
import { pieces } from "./Quote.tsx";

export type Mention = Span & { type: string; entityId: string };
type Place = Pick<Span, "start" | "end">;

interface Props {
  passage: Span;
  mentions: Mention[];
  /** The quotes of its facts. */
  stating: Place[];
  chosen: Place[];
  /** Scrolled to and lit up. */
  focus: Place | undefined;
  onMention(mention: Mention): void;
  onSelect(span: Place): void;
}

const offsetAt = (node: Node | null, offset: number) => Number(node?.parentElement?.dataset.start) + offset;

export function MarkedText({ passage, mentions, stating, chosen, focus, onMention, onSelect }: Props) {
  const article = useRef<HTMLElement>(null);
  useEffect(() => {
    if (focus?.start !== undefined)
      article.current!.querySelector(".focus")?.scrollIntoView({ block: "center" });
  }, [focus?.start]);
  useEffect(() => {
    function readSelection(): void {
      const { anchorNode, anchorOffset, focusNode, focusOffset } = getSelection()!;
      const edges = [offsetAt(anchorNode, anchorOffset), offsetAt(focusNode, focusOffset)];
      const [start, end] = [Math.min(...edges), Math.max(...edges)];
      if (start < end) onSelect({ start, end });
    }
    document.addEventListener("selectionchange", readSelection);
    return () => document.removeEventListener("selectionchange", readSelection);
  }, [onSelect]);

  const marks: Place[] = [...mentions, ...stating, ...chosen, ...(focus ? [focus] : [])];
  return (
    <article className="text" ref={article}>
      {pieces(passage, marks).map(({ start, text, marks: own }) => {
        const mention = own.find((mark) => "type" in mark) as Mention | undefined;
        const classes = Object.entries({ focus: [focus], stating, chosen })
          .filter(([, some]) => own.some((mark) => some.includes(mark)))
          .map(([name]) => name)
          .join(" ");
        return mention ? (
          <button
            type="button"
            key={start}
            data-start={start}
            className={`mention ${classes}`}
            style={tinted(mention.type)}
            title={mention.type}
            onClick={() => getSelection()!.isCollapsed && onMention(mention)}
          >
            {text}
          </button>
        ) : (
          <span key={start} data-start={start} className={classes}>
            {text}
          </span>
        );
      })}
    </article>
  );
}
