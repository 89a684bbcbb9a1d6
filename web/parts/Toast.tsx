import { useEffect, useState } from "react";
import { useAction } from "../api.ts";
import { Failure } from "./States.tsx";

const SHOWN_MS = 8000;

interface Message {
  text: string;
  undo(): Promise<unknown>;
}

export function announce(message: Message): void {
  dispatchEvent(new CustomEvent("announce", { detail: message }));
}

export function Toast() {
  const [message, setMessage] = useState<Message>();
  const { run, error } = useAction();
  useEffect(() => {
    const show = (event: Event) => setMessage((event as CustomEvent<Message>).detail);
    addEventListener("announce", show);
    const timer = message && setTimeout(() => setMessage(undefined), SHOWN_MS);
    return () => {
      removeEventListener("announce", show);
      clearTimeout(timer);
    };
  }, [message]);
  return (
    <div aria-live="polite">
      {message && (
        <div className="toast">
          <span>{message.text}</span>
          <button type="button" onClick={async () => (await run(message.undo)) && setMessage(undefined)}>
            Undo
          </button>
          <Failure error={error} />
        </div>
      )}
    </div>
  );
}
