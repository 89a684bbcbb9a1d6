import proto from "onnx-proto";
import type { AnyTensor, Attribute, ElementType, Source } from "./Tensor.ts";

const { AttributeProto, ModelProto, TensorProto } = proto.onnx;

export const ONNX_TYPES: Record<ElementType, number> = {
  float32: TensorProto.DataType.FLOAT,
  float16: TensorProto.DataType.FLOAT16,
  bfloat16: TensorProto.DataType.BFLOAT16,
  int8: TensorProto.DataType.INT8,
  int32: TensorProto.DataType.INT32,
  int64: TensorProto.DataType.INT64,
  bool: TensorProto.DataType.BOOL,
};

function encodeAttribute([name, value]: [string, Attribute]): proto.onnx.IAttributeProto {
  const { INT, INTS, FLOAT, STRING } = AttributeProto.AttributeType;
  if (typeof value === "number") return { name, type: INT, i: value };
  if (typeof value === "string") return { name, type: STRING, s: Buffer.from(value) };
  if ("float" in value) return { name, type: FLOAT, f: value.float };
  return { name, type: INTS, ints: [...value] };
}

function describe(name: string, { type, shape }: AnyTensor): proto.onnx.IValueInfoProto {
  const dim = shape.map((size) => (typeof size === "number" ? { dimValue: size } : {}));
  return { name, type: { tensorType: { elemType: ONNX_TYPES[type], shape: { dim } } } };
}

/** Writes the ONNX model that computes `outputs`, and nothing that they do not need. */
export function serialise(outputs: Readonly<Record<string, AnyTensor>>): Uint8Array {
  const node: proto.onnx.INodeProto[] = [];
  const initializer: proto.onnx.ITensorProto[] = [];
  const input: proto.onnx.IValueInfoProto[] = [];
  const names = new Map<Source, string[]>();

  function declare(tensor: AnyTensor): string[] {
    const { source } = tensor;
    if (source.kind === "input") {
      input.push(describe(source.name, tensor));
      return [source.name];
    }
    if (source.kind === "constant") {
      const name = `constant${initializer.length}`;
      const rawData = new Uint8Array(source.data.buffer, source.data.byteOffset, source.data.byteLength);
      initializer.push({ name, rawData, dataType: ONNX_TYPES[tensor.type], dims: tensor.shape as number[] });
      return [name];
    }
    const inputs = source.inputs.map((operand) => (operand ? nameOf(operand) : ""));
    const dot = source.name.lastIndexOf(".");
    const opType = source.name.slice(dot + 1);
    const name = `${opType}${node.length}`;
    const output = Array.from({ length: source.outputCount }, (_, index) => `${name}:${index}`);
    const attribute = Object.entries(source.attributes).map(encodeAttribute);
    node.push({
      name,
      opType,
      domain: source.name.slice(0, Math.max(dot, 0)),
      input: inputs,
      output,
      attribute,
    });
    return output;
  }

  function nameOf(tensor: AnyTensor): string {
    if (!names.has(tensor.source)) names.set(tensor.source, declare(tensor));
    return names.get(tensor.source)![tensor.output]!;
  }

  const output = Object.entries(outputs).map(([name, tensor]) => {
    node.push({ opType: "Identity", input: [nameOf(tensor)], output: [name] });
    return describe(name, tensor);
  });
  return ModelProto.encode({
    irVersion: 9,
    opsetImport: [
      { domain: "", version: 20 },
      { domain: "com.microsoft", version: 1 },
    ],
    graph: { name: "spangraph", node, initializer, input, output },
  }).finish();
}
