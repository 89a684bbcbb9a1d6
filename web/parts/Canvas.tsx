import cytoscape from "cytoscape";
import fcose from "cytoscape-fcose";
import { useEffect, useRef } from "react";
import { colourOf, type Entity, type Fact, spoken } from "../data.ts";

cytoscape.use(fcose);

const PADDING = 30;
const LAYOUT: fcose.FcoseLayoutOptions = {
  name: "fcose",
  quality: "proof",
  randomize: false,
  animate: false,
  padding: PADDING,
  nodeDimensionsIncludeLabels: true,
  idealEdgeLength: () => 150,
  nodeRepulsion: () => 30_000,
};

interface Props {
  entities: Entity[];
  facts: Fact[];
  selected: string | undefined;
  onEntity(id: string): void;
  onExpand(id: string): void;
  onFact(id: string): void;
}

function styleSheet(): cytoscape.StylesheetJson {
  const colour = (name: string) => getComputedStyle(document.documentElement).getPropertyValue(name);
  const label = {
    label: "data(label)",
    "font-family": "system-ui, sans-serif",
    "text-outline-color": colour("--page"),
    "text-outline-width": 2,
  };
  return [
    {
      selector: "node",
      style: {
        ...label,
        width: "data(size)",
        height: "data(size)",
        "background-color": "data(colour)",
        color: colour("--text"),
        "font-size": 13,
        "text-valign": "bottom",
        "text-margin-y": 4,
        "text-wrap": "wrap",
        "text-max-width": "130px",
      },
    },
    {
      selector: "edge",
      style: {
        ...label,
        width: 1.5,
        "curve-style": "bezier",
        "control-point-step-size": 36,
        "line-color": colour("--edge"),
        "target-arrow-color": colour("--edge"),
        "target-arrow-shape": "triangle",
        color: colour("--muted"),
        "font-size": 10,
        "text-rotation": "autorotate",
        "text-events": "yes",
        "min-zoomed-font-size": 6,
      },
    },
    { selector: "node.chosen", style: { "border-width": 3, "border-color": colour("--text") } },
    {
      selector: "edge.chosen",
      style: {
        width: 3,
        "line-color": colour("--accent"),
        "target-arrow-color": colour("--accent"),
        color: colour("--accent"),
        "font-weight": "bold",
      },
    },
  ];
}

/** The drawn graph. What was already on it stays about where it was. */
export function Canvas(props: Props) {
  const container = useRef<HTMLDivElement>(null);
  const drawing = useRef<cytoscape.Core>(undefined);
  const latest = useRef(props);
  latest.current = props;

  useEffect(() => {
    const graph = cytoscape({
      container: container.current,
      style: styleSheet(),
      maxZoom: 1.5,
      minZoom: 0.15,
      autounselectify: true,
    });
    graph.on("onetap", "node", ({ target }) => latest.current.onEntity(target.id()));
    graph.on("dbltap", "node", ({ target }) => latest.current.onExpand(target.id()));
    graph.on("tap", "edge", ({ target }) => latest.current.onFact(target.id()));
    graph.on("resize", () => graph.fit(undefined, PADDING));
    const theme = new MutationObserver(() => graph.style(styleSheet()));
    theme.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    drawing.current = graph;
    return () => {
      theme.disconnect();
      graph.destroy();
    };
  }, []);

  const { entities, facts, selected } = props;
  useEffect(() => {
    const graph = drawing.current!;
    const elements = [
      ...entities.map(({ id, name, type, mentionCount }, index) => ({
        data: { id, label: name, colour: colourOf(type), size: 16 + 5 * Math.log2(1 + mentionCount) },
        // A spiral, so that the same graph is always laid out the same way.
        position: {
          x: 90 * Math.sqrt(index) * Math.cos(2.4 * index),
          y: 90 * Math.sqrt(index) * Math.sin(2.4 * index),
        },
      })),
      ...facts.map(({ id, subject, relation, object }) => ({
        data: { id, source: subject.id, target: object.id, label: spoken(relation) },
      })),
    ];
    const ids = new Set(elements.map(({ data }) => data.id));
    graph
      .elements()
      .filter((element) => !ids.has(element.id()))
      .remove();
    const added = graph.add(elements.filter(({ data }) => !graph.hasElementWithId(data.id)));
    for (const { data } of elements) graph.getElementById(data.id).data("label", data.label);
    if (added.nodes().length > 0) graph.layout(LAYOUT).run();
    graph.elements().removeClass("chosen");
    graph.getElementById(selected ?? "").addClass("chosen");
  }, [entities, facts, selected]);

  return (
    <div
      className="canvas"
      ref={container}
      role="img"
      aria-label="The graph. Its facts are also listed beside it."
    />
  );
}
