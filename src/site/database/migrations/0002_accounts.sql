CREATE TABLE accounts (
    id {id},
    login TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    teacher BIGINT NOT NULL,
    disabled BIGINT NOT NULL DEFAULT 0,
    password_hash TEXT NOT NULL,
    -- How course systems know the student, as JSON.
    identity TEXT NOT NULL
);

CREATE TABLE sessions (
    token_hash TEXT PRIMARY KEY,
    account BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    expires BIGINT NOT NULL
);
CREATE INDEX sessions_by_account ON sessions (account);
