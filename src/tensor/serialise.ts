import proto from "onnx-proto";
import type { AnyTensor, Attribute, Body, ConstantData, ElementType, Operator, Source } from "./Tensor.ts";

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

function describe(name: string, { type, shape }: AnyTensor): proto.onnx.IValueInfoProto {
  const dim = shape.map((size) => (typeof size === "number" ? { dimValue: size } : {}));
  return { name, type: { tensorType: { elemType: ONNX_TYPES[type], shape: { dim } } } };
}

interface Graph {
  name: string;
  node: proto.onnx.INodeProto[];
  input: proto.onnx.IValueInfoProto[];
  output: proto.onnx.IValueInfoProto[];
}

type Declared = { names: string[]; graph: Graph };

/** Up to this many bytes, a constant is a number or a shape, and has many equals. */
const SMALL_CONSTANT = 64;

/** Writes the ONNX model that computes `outputs`, each value once, and nothing that they do not need. */
export function serialise(outputs: Readonly<Record<string, AnyTensor>>): Uint8Array {
  const main: Graph = { name: "main", node: [], input: [], output: [] };
  const initializer: proto.onnx.ITensorProto[] = [];
  const declared = new Map<Source, Declared>();
  // The runtime would merge equal nodes too, but its time to open a graph grows faster than their number.
  const byContent = new Map<string, Declared>();
  // An operator writes straight to the output that it computes, since an Identity would copy it.
  const outputNames = Map.groupBy(Object.entries(outputs), ([, { source }]) => source);
  /** The graph being written, after those that it lies within. */
  const open: ({ graph: Graph } & Pick<Body, "standIn">)[] = [{ graph: main }];
  let count = 0;
  const newName = (kind: string) => `${kind}${count++}`;

  function addInput(graph: Graph, name: string, tensor: AnyTensor) {
    graph.input.push(describe(name, tensor));
    return { names: [name], graph };
  }

  function addOutput(graph: Graph, name: string, tensor: AnyTensor): void {
    const placed = place(tensor).name;
    if (placed !== name) graph.node.push({ opType: "Identity", input: [placed], output: [name] });
    graph.output.push(describe(name, tensor));
  }

  function encodeBody(body: Body): Graph {
    const graph: Graph = { name: newName("body"), node: [], input: [], output: [] };
    for (const tensor of body.inputs) declared.set(tensor.source, addInput(graph, newName("step"), tensor));
    open.push({ graph, standIn: body.standIn });
    for (const tensor of body.outputs) addOutput(graph, newName("result"), tensor);
    open.pop();
    return graph;
  }

  function encodeAttribute([name, value]: [string, Attribute]): proto.onnx.IAttributeProto {
    const { INT, INTS, FLOAT, STRING, GRAPH } = AttributeProto.AttributeType;
    if (typeof value === "number") return { name, type: INT, i: value };
    if (typeof value === "string") return { name, type: STRING, s: Buffer.from(value) };
    if ("float" in value) return { name, type: FLOAT, f: value.float };
    if ("outputs" in value) return { name, type: GRAPH, g: encodeBody(value) };
    return { name, type: INTS, ints: [...value] };
  }

  function once(content: unknown[], write: () => Declared): Declared {
    const key = JSON.stringify(content);
    return byContent.getOrInsertComputed(key, write);
  }

  function addConstant({ type, shape }: AnyTensor, data: ConstantData): Declared {
    const name = newName("constant");
    const rawData = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
    return once([type, shape, rawData.length > SMALL_CONSTANT ? name : rawData], () => {
      initializer.push({ name, rawData, dataType: ONNX_TYPES[type], dims: shape as number[] });
      return { names: [name], graph: main };
    });
  }

  function addOperator(source: Operator): Declared {
    const operands = source.inputs.map((operand) => (operand ? place(operand) : { name: "", graph: main }));
    const input = operands.map((operand) => operand.name);
    // An operator is inside a loop only if one of its operands is.
    const graph = open.findLast((each) => operands.some(({ graph }) => graph === each.graph))!.graph;
    const attribute = Object.entries(source.attributes).map(encodeAttribute);
    const dot = source.name.lastIndexOf(".");
    const [domain, opType] = [source.name.slice(0, Math.max(dot, 0)), source.name.slice(dot + 1)];
    const name = newName(opType);
    const output = Array.from(
      { length: source.outputCount },
      (_, index) =>
        outputNames.get(source)?.find(([, { output }]) => output === index)?.[0] ?? `${name}:${index}`,
    );
    return once([source.name, input, attribute, output.length], () => {
      graph.node.push({ name, opType, domain, input, output, attribute });
      return { names: output, graph };
    });
  }

  function declare(tensor: AnyTensor): Declared {
    const { source } = tensor;
    if (source.kind === "constant") return addConstant(tensor, source.data);
    if (source.kind === "operator") return addOperator(source);
    const standIn = open.findLast((each) => each.standIn)?.standIn?.(source.name, tensor);
    if (!standIn) return addInput(main, source.name, tensor);
    const { name, graph } = place(standIn);
    return { names: [name], graph };
  }

  /** Operands go first. A large encoder's backward pass is too deep for the call stack, so they wait on their own. */
  function place(tensor: AnyTensor): { name: string; graph: Graph } {
    const waiting = [tensor];
    while (!declared.has(tensor.source)) {
      const { source } = waiting.at(-1)!;
      const operands = source.kind === "operator" ? source.inputs : [];
      const undeclared = operands.find((operand) => operand && !declared.has(operand.source));
      if (undeclared) waiting.push(undeclared);
      else declared.set(source, declare(waiting.pop()!));
    }
    const { names, graph } = declared.get(tensor.source)!;
    return { name: names[tensor.output]!, graph };
  }

  for (const [name, tensor] of Object.entries(outputs)) addOutput(main, name, tensor);
  return ModelProto.encode({
    irVersion: 9,
    opsetImport: [
      { domain: "", version: 20 },
      { domain: "com.microsoft", version: 1 },
    ],
    graph: { ...main, initializer },
  }).finish();
}
