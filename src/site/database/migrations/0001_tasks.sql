-- Times are milliseconds since 1970, by the database's clock. An owner is an account's id, or 0 where there are none.

-- Pieces of problems' files, and the lists of them, by the hash of their content.
CREATE TABLE chunks (
    digest TEXT PRIMARY KEY,
    bytes {bytes} NOT NULL
);

-- What was asked for, and its latest verdict.
CREATE TABLE tasks (
    id {id},
    kind TEXT NOT NULL,
    owner BIGINT NOT NULL,
    problem TEXT NOT NULL,
    language TEXT NOT NULL,
    submitted BIGINT NOT NULL,
    verdict TEXT,
    score DOUBLE PRECISION,
    max_score DOUBLE PRECISION,
    snapshot TEXT
);
CREATE INDEX tasks_by_kind ON tasks (kind, id);
CREATE INDEX tasks_by_owner ON tasks (owner, kind, id);
CREATE INDEX tasks_by_problem ON tasks (problem, kind, id);
CREATE INDEX tasks_by_owner_and_problem ON tasks (owner, problem, kind, id);

-- The bulky parts of a task lie apart, so that lists need not read them.
CREATE TABLE sources (
    task BIGINT PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,
    source {bytes} NOT NULL,
    input {bytes} NOT NULL
);
CREATE TABLE results (
    task BIGINT PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,
    redacted TEXT NOT NULL,
    whole TEXT NOT NULL
);

-- Idempotency keys, hashed, each with the hash of the request that it came with.
CREATE TABLE requests (
    task BIGINT PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,
    name TEXT NOT NULL UNIQUE,
    content TEXT NOT NULL
);

CREATE TABLE standings (
    owner BIGINT NOT NULL,
    problem TEXT NOT NULL,
    attempts BIGINT NOT NULL,
    solved BIGINT NOT NULL,
    score DOUBLE PRECISION,
    max_score DOUBLE PRECISION,
    PRIMARY KEY (owner, problem)
);

-- A task is here for as long as it waits or runs.
CREATE TABLE queue (
    task BIGINT PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,
    owner BIGINT NOT NULL,
    rejudge BIGINT NOT NULL,
    -- Above 0, it keeps running out of time and waits apart from the rest. This is then how long it has been worked on.
    slow BIGINT NOT NULL DEFAULT 0,
    turn BIGINT NOT NULL,
    snapshot TEXT NOT NULL,
    queued BIGINT NOT NULL,
    lease BIGINT,
    leased_until BIGINT NOT NULL DEFAULT 0,
    lost_leases BIGINT NOT NULL DEFAULT 0,
    declined BIGINT NOT NULL DEFAULT 0,
    progress TEXT
);
CREATE INDEX queue_in_order ON queue (slow, rejudge, turn, task);
CREATE INDEX queue_by_owner ON queue (owner, rejudge, turn);

CREATE TABLE workers (
    id BIGINT PRIMARY KEY,
    jobs BIGINT NOT NULL,
    alive_until BIGINT NOT NULL
);

-- The workers that could not do a task.
CREATE TABLE declines (
    task BIGINT NOT NULL REFERENCES queue ON DELETE CASCADE,
    worker BIGINT NOT NULL,
    PRIMARY KEY (task, worker)
);
