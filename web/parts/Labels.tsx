import type { CSSProperties } from "react";
import { colourOf, type Entity, percent, spoken } from "../data.ts";

export const tinted = (type: string) => ({ "--tint": colourOf(type) }) as CSSProperties;

export function Named({ entity: { name, type } }: { entity: Pick<Entity, "name" | "type"> }) {
  return (
    <span className="named" style={tinted(type)} title={type}>
      {name}
    </span>
  );
}

export function Statement({
  subject,
  relation,
  object,
  confidence,
}: {
  subject: string;
  relation: string;
  object: string;
  confidence: number;
}) {
  return (
    <span className="statement">
      <span>
        <b>{subject}</b> <span className="relation">{spoken(relation)}</span> <b>{object}</b>
      </span>
      <span className="confidence">{percent(confidence)}</span>
    </span>
  );
}

export function Choice({
  label,
  options,
  value,
  onChange,
}: {
  label: string;
  options: { name: string }[];
  value: string;
  onChange(value: string): void;
}) {
  return (
    <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value)}>
      <option value="">{label}</option>
      {options.map(({ name }) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
}
