// What `src/html/data.rs` gives the page. Every string may be an app's own text.

/** Left, top, right and bottom, in the pixels of the original screenshot. */
type Bounds = [number, number, number, number];
type Verdict = "confirmed" | "flaky" | "unconfirmed" | "host-limit";
type PageKind = "activity" | "fragment" | "menu" | "dialog" | "destination";
type Cause = "finding" | "blocked" | "untried" | "elsewhere" | "hidden" | "behind" | "outside" | "unknown";

interface Data {
  summary: Summary;
  /** The run's folder, quoted for a shell. */
  run: string;
  /** What a command that uses the run's device ends with. */
  flags: string;
  /** Why the run tested less than it should have. */
  trouble: string | null;
  findings: Finding[];
  pages: Page[];
  links: Link[];
  /** A state's number is its index. */
  states: State[];
  widgets: Widget[];
  packages: Record<string, Record<string, { covered: number; missed: string[] }>>;
  unreached: Unreached[];
  diagnostics: string[];
  /** Copies of some screenshots, by their path in the run's folder, with the size of the original. */
  pictures: Record<string, { width: number; height: number; whole: boolean; url: string } | undefined>;
}

interface Summary {
  package: string;
  version: string;
  profile: string;
  device: string;
  seed: number;
  outcome: "completed" | "exhausted" | "interrupted" | "failed";
  steps: number;
  seconds: { setup: number; explore: number; confirm: number };
  pages: number;
  transitions: number;
  states: number;
  activities: { reached: number; total: number };
  methods: { covered: number; total: number } | null;
  progress: Progress[];
  refused_hosts: string[];
}

interface Progress {
  step: number;
  seconds: number;
  pages: number;
  methods: number | null;
}

interface Deed {
  text: string;
  bounds: Bounds | null;
  picture: string | null;
}

/** An action, with the screen on which it is done. */
interface Move extends Deed {
  /** Its place in the whole way, from 1. A very long way is given without its start. */
  number: number;
  page?: string | null;
  size?: [number, number] | null;
}

interface Finding {
  id: string;
  detector: string;
  verdict: Verdict;
  fails: boolean;
  evidence: string;
  minimal: boolean;
  step: number;
  count: number;
  message: string;
  details: string;
  exception: string | null;
  frame: string | null;
  location: [string, number] | null;
  offline: boolean;
  files: string[];
  page: string | null;
  /** The screen that raised it, if the app was still there, and the widget at fault. */
  picture: string | null;
  bounds: Bounds | null;
  path: Move[];
}

interface Named {
  id: string;
  kind: PageKind;
  name: string;
  activity: string;
  /** What a dialog says first, which tells a reader more than the place in the code that names it. */
  title?: string | null;
}

interface Page extends Named {
  start: boolean;
  state: number;
  first_step: number;
  visits: number;
  screenshot: string | null;
}

interface Unreached extends Named {
  cause: Cause;
  note: string;
  from: string | null;
  finding: string | null;
}

interface Link {
  from: string;
  to: string;
  text: string;
  count: number;
  /** Neither Back nor a self-loop. */
  forward: boolean;
}

interface State {
  page: string;
  picture: string | null;
  size: [number, number] | null;
  step: number;
  visits: number;
  way: [number, Deed] | null;
  widgets: number[] | null;
}

type Widget = [label: string, id: string, className: string, bounds: Bounds, events: string[]];

// What `core/cli/src/live/site.rs` gives the live page.

interface Now {
  /** Null when the run is over. */
  doing: string | null;
  /** The share of the budget that is used, while exploring. */
  done: number | null;
  /** Changes whenever the data does. Null until there is any. */
  version: number | null;
  frame: Frame | null;
  trip: Trip | null;
}

/** An action, with the screen that it led to. The bounds are on the screen before. */
interface Frame extends Move {
  id: number;
}

interface Trip {
  id: number;
  state: number;
  stage: "waiting" | "going" | "reached" | "similar" | "lost";
  reason: string | null;
  frames: Frame[];
}
