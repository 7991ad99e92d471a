// What the pages read of the objects in docs/api.md.

declare namespace Api {
  type Verdict = "AC" | "WA" | "TLE" | "MLE" | "OLE" | "RE" | "CE" | "JE";
  type Status = "new" | "tried" | "solved";

  interface User {
    login: string;
    name: string;
    teacher: boolean;
  }
  interface Account extends User {
    disabled: boolean;
  }
  interface Session {
    accounts: boolean;
    user: User | null;
    limits: { source_bytes: number; input_bytes: number };
  }
  interface SignedIn extends Session {
    user: User;
  }
  interface Passwords {
    passwords: { login: string; name: string; password: string }[];
    csv: string;
    existing: number;
  }

  interface Mark {
    score: number | null;
    max_score: number;
    counted: boolean;
    standing: string;
    penalty: number;
    overridden: string | null;
    notes: string[];
  }
  interface Listed {
    id: string;
    title: string;
    assignment: string | null;
    open: boolean;
    status: Status;
    score: number | null;
    max_score: number;
    attempts: number;
    marks: (Mark & { assignment: string; title: string })[];
  }
  interface Assignment {
    id: string;
    title: string;
    opens: string | null;
    deadline: string | null;
    state: "upcoming" | "open" | "closed";
    problems: string[];
  }
  interface Orphan {
    problem: string;
    submissions: number;
    likely: string | null;
    message: string;
  }
  interface Catalogue {
    problems: Listed[];
    assignments: Assignment[];
    faults: string[];
    orphans: Orphan[];
  }
  interface Language {
    id: string;
    name: string;
    starter: string;
  }
  interface Sample {
    name: string;
    input: string;
    answer: string | null;
    interaction?: string;
    title?: string;
    given?: Labelled[];
    expected?: Labelled[];
  }
  interface Labelled {
    label: string;
    text: string;
  }
  interface Problem extends Listed {
    statement_html: string;
    rules: string[];
    statement_pdf: string | null;
    kind: "stdio" | "function" | "class" | "interactive" | "suite";
    parameters: string[];
    time_limit_ms: number;
    memory_limit_kib: number;
    deadline: string | null;
    samples: Sample[];
    languages: Language[];
    has_editorial: boolean;
    can: { own_input: boolean; reference: boolean; search: boolean; editorial: boolean };
  }

  interface Row {
    side: "expected" | "output" | "both";
    line: number;
    before: string;
    after: string | null;
  }
  interface Difference {
    summary: string;
    rows: Row[];
  }
  interface Case {
    name: string;
    verdict: Verdict;
    cpu_ms?: number;
    memory_kib?: number;
    message?: string;
    input?: string;
    stdout?: string;
    stderr?: string;
    transcript?: string;
    title?: string;
    command?: string;
    files?: Record<string, string>;
    dialogue?: string;
    difference?: Difference | null;
  }
  interface Trial {
    input: string;
    valid: boolean;
    output: string;
    stderr: string;
    expected: string | null;
    difference: Difference | null;
  }
  interface Counterexample {
    input: string;
    expected: string;
    actual: string;
    difference: Difference | null;
  }
  interface Summary {
    id: number;
    state: "queued" | "running" | "done";
    student: string;
    name: string;
    submitted: string;
    problem: string;
    language: string;
    verdict: Verdict | null;
    score: number | null;
    max_score: number | null;
  }
  /** A submission, a run or a search. */
  interface Task extends Summary {
    source: string;
    message: string;
    case_count?: number;
    cases?: Case[];
    groups?: { name: string; score: number; max_score: number; blocked_by: string | null }[];
    trial?: Trial | null;
    counterexample?: Counterexample | null;
  }
  interface History {
    submissions: Summary[];
    next: number | null;
  }

  interface Cell {
    status: Status;
    score: number | null;
    attempts: number;
  }
  interface Student {
    login: string;
    name: string;
    solved: number;
    cells: (Cell | null)[];
    marks: (Mark | null)[] | null;
  }
  interface Class {
    problems: { id: string; title: string; max_score: number }[];
    students: Student[];
    total: number;
    faults: string[];
  }
}

/** What a view is opened with. `signal` is aborted when the user leaves it. */
interface Visit {
  session: Api.SignedIn;
  id: string;
  query: URLSearchParams;
  signal: AbortSignal;
}

/** `shown` is called once `content` is in the page, and may move the focus. */
interface View {
  title: string;
  content: HTMLElement;
  shown?: () => void;
}
