// The shapes of what the server sends. They mirror plots/scene.py and views/frame.py.

export type Colour = string | number;
export type Packed<Values> = { values: Values; shape: number[] };
export type Points = Packed<Float64Array>;
export type View = {
  left: number;
  right: number;
  bottom: number;
  top: number;
  unit: number | null;
};
export type Rect = { x: number; y: number; width: number; height: number };
export type Action = { kind: string; [field: string]: unknown };
export type Group = "settings" | "display" | "knobs";
export type Patch = Partial<Record<Group, Record<string, unknown>>>;
export type Palette = { classes: string[] } & Record<
  "ground" | "grid" | "ink" | "muted" | "accent" | "rival" | "alert",
  string
>;

export type Line = {
  points: Points;
  colour: Colour;
  width: number;
  dash: number[];
  opacity: number;
  fill: number;
  arrows: number;
  name: string;
};
export type Label = { x: number; y: number; text: string; colour: Colour };
export type Shading = {
  values: Packed<Float32Array | Uint8Array>;
  pair: [number, number] | null;
  visible: boolean;
};
export type Scene = {
  window: View;
  shading: Shading | null;
  lines: Line[];
  dots: { points: Points; colour: Colour; radius: number; name: string }[];
  labels: Label[];
  marks: {
    rings: Packed<Uint8Array>;
    sizes: Packed<Float64Array>;
    hard: boolean;
    flag_name: string;
  } | null;
  faded: number[];
  bare: boolean;
};

type Bound = { group: Group; name: string; label: string };
export type Slider = Bound & {
  kind: "slider";
  value: number;
  low: number;
  high: number;
  log: boolean;
  step: number | null;
  play: boolean;
  disabled: boolean;
  note: string;
};
export type Choice = Bound & {
  kind: "choice";
  value: unknown;
  options: [unknown, string][];
  menu: boolean;
};
export type Button = { kind: "button"; label: string; edit: Action; pressed: boolean };
export type Control = Slider | Choice | Button;
export type Chart = {
  kind: "chart";
  scene: Scene;
  x_label: string;
  y_label: string;
  height: number;
};
export type Block =
  | { kind: "text"; text: string; style: string }
  | { kind: "table"; rows: string[][]; header: string[] }
  | Chart;
export type Handle = { knobs: [string, string]; x: number; y: number; colour: Colour };
export type Notice = { text: string; button: Button | null; alert: boolean };
export type Frame = {
  scene: Scene;
  controls: Control[][];
  panel: Block[];
  notices: Notice[];
  handles: Handle[];
  facts: {
    numbers: Record<string, Packed<Float64Array>>;
    phrase: Packed<Uint8Array>;
    phrases: string[];
  } | null;
};

export type Status = { session: string; acknowledged: number; restored: boolean };
export type Committed = Status & {
  board: string;
  xy: Points;
  labels: Packed<Uint8Array>;
  heldOut: Packed<Uint8Array>;
  classes: string[];
  spareClasses: string[];
  featureNames: [string, string];
  settings: Record<string, unknown>;
  display: { view: View; layers: string[]; knobs: Record<string, unknown> };
  aspect: number;
  selected: number[];
  canUndo: boolean;
  canRedo: boolean;
  caption: string;
  /** The name of the data. */
  title: string;
  /** What generated the points, until they are edited. */
  source: object | null;
  above: number;
  maxPoints: number;
  palettes: { light: Palette; dark: Palette };
  shapes: string[];
  frame: Frame;
};

export type Stroke = {
  colour: string;
  width: number;
  dash?: number[];
  opacity?: number;
  fill?: number;
};
export type Marker = {
  shape: string;
  radius: number;
  fill: string;
  edge: string;
  width: number;
};
export type Lettering = {
  colour: string;
  size: number;
  align?: "start" | "center" | "end";
  halo?: string;
  upright?: boolean;
};
/** What a picture is drawn with: a canvas or an SVG document. Coordinates are in pixels. */
export type Pen = {
  line(xy: ArrayLike<number>, stroke: Stroke): void;
  markers(xy: ArrayLike<number>, marker: Marker): void;
  text(text: string, x: number, y: number, lettering: Lettering): void;
  image(source: HTMLCanvasElement, area: Rect): void;
  clipped(area: Rect, draw: () => void): void;
};
/** `scale` enlarges type and marks together. */
export type Look = { palette: Palette; shapes: string[]; scale: number };

export type Component<Data> = {
  data: Data;
  parentElement: ShadowRoot;
  setTriggerValue(name: string, value: unknown): void;
};

export type Plotly = {
  react(root: HTMLElement, data: object[], layout: object, config: object): Promise<Graph>;
  purge(root: HTMLElement): void;
  Fx: { unhover(root: HTMLElement): void };
};

type Graph = {
  on(event: "plotly_click", hear: (click: { points: { x: number; y: number }[] }) => void): void;
};
