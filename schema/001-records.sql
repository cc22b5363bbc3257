-- The records of one project. docs/records.md describes the entries.

-- One row. The id is random, and names the file when it is made.
CREATE TABLE project (
    id TEXT PRIMARY KEY,
    trusted TEXT -- the entry that began the list of signers which this desktop keeps to
) STRICT;

-- A clone finds its project by its git directory, or else by having one of these commits. So a
-- rewritten history, a moved clone and a new clone all keep their records.
CREATE TABLE clones (
    git_directory BLOB PRIMARY KEY
) STRICT;
CREATE TABLE landmarks (
    commit_id TEXT PRIMARY KEY
) STRICT;

-- The journal is the truth. Each act is one entry, whose id is the SHA-256 of its first line.
-- The lines after it hold its texts, which can be redacted, and its signature.
CREATE TABLE entries (
    id TEXT PRIMARY KEY,
    inspection TEXT NOT NULL, -- the id of the plan entry, or 'project' for waivers and signers
    bytes BLOB NOT NULL
) STRICT;
CREATE INDEX entries_by_inspection ON entries (inspection);
CREATE TRIGGER entries_never_change BEFORE UPDATE ON entries
WHEN (old.id, old.inspection, substr(old.bytes, 1, instr(old.bytes, x'0a')))
    IS NOT (new.id, new.inspection, substr(new.bytes, 1, instr(new.bytes, x'0a')))
BEGIN SELECT RAISE(ABORT, 'an entry never changes'); END;

-- What entries cite by SHA-256: source files and checklists, byte for byte. Nothing that happens
-- to the repository can touch them.
CREATE TABLE materials (
    hash TEXT PRIMARY KEY,
    bytes BLOB NOT NULL
) STRICT;

-- Which journals cite each. A document goes when all that cite it have redacted it.
CREATE TABLE citations (
    hash TEXT NOT NULL,
    inspection TEXT NOT NULL,
    redacted INTEGER NOT NULL,
    PRIMARY KEY (hash, inspection)
) STRICT, WITHOUT ROWID;

-- The git repository that the records are shared through: one row, or none.
CREATE TABLE remote (
    url TEXT NOT NULL,
    project TEXT NOT NULL, -- the id that the team's desktops share
    tip TEXT               -- the commit that all has been taken from; NULL to compare everything
) STRICT;

-- What the remote may lack, or hold in another form. Whatever is queued again gets a new turn, so
-- that a sync strikes off only what it saw.
CREATE TABLE outbox (
    turn INTEGER PRIMARY KEY AUTOINCREMENT,
    kind INTEGER NOT NULL, -- 0 entry, 1 material, 2 receipt, 3 landmark
    name TEXT NOT NULL,
    UNIQUE (kind, name)
) STRICT;

-- Someone's desktop has seen a phase begin, and has sent all that they had submitted by then.
CREATE TABLE receipts (
    name TEXT PRIMARY KEY, -- the SHA-256 of its text
    inspection TEXT NOT NULL,
    seal TEXT NOT NULL, -- the entry that began the phase
    email TEXT NOT NULL
) STRICT;
CREATE INDEX receipts_by_seal ON receipts (seal, email);

-- What is in the remote and was not taken, or is here and makes no inspection.
CREATE TABLE rejects (
    path TEXT PRIMARY KEY,
    journal TEXT, -- that is looked at again whenever the remote changes
    reason TEXT NOT NULL
) STRICT;
CREATE INDEX rejects_by_journal ON rejects (journal);

-- Notes and answers that are not submitted yet. They are private, may change, and are in no
-- report. Submitting turns them into entries, in one transaction.
CREATE TABLE drafts (
    inspection TEXT NOT NULL REFERENCES entries (id),
    email TEXT NOT NULL,
    id TEXT NOT NULL,
    kind TEXT NOT NULL, -- of the entry that it will become
    data TEXT NOT NULL, -- that entry's data, as JSON
    UNIQUE (inspection, email, id)
) STRICT;

-- How far one person has got in preparation. It is as private as their drafts.
CREATE TABLE desks (
    inspection TEXT NOT NULL REFERENCES entries (id),
    email TEXT NOT NULL,
    seconds INTEGER NOT NULL, -- on their timer, since they last submitted
    data TEXT NOT NULL,       -- the lines that they have read, as JSON
    PRIMARY KEY (inspection, email)
) STRICT;

-- What analysers found, as imported on this desktop. It is never shared.
CREATE TABLE imported (
    path TEXT NOT NULL,
    hash TEXT NOT NULL, -- XXH3 of the text that was analysed, which alone they are shown on
    tool TEXT NOT NULL,
    line INTEGER NOT NULL,
    rule TEXT NOT NULL,
    level TEXT NOT NULL,
    message TEXT NOT NULL,
    PRIMARY KEY (path, hash, tool, line, rule, message)
) STRICT, WITHOUT ROWID;

-- What runs of the tests showed, as measured or imported on this desktop. It is shared only as far
-- as someone attaches it to an inspection.
CREATE TABLE results (
    path TEXT NOT NULL,
    hash TEXT NOT NULL, -- XXH3 of the text that was tested, which alone it is shown on
    kind TEXT NOT NULL, -- coverage or mutants
    tool TEXT NOT NULL,
    tests TEXT NOT NULL,   -- the commit and the commands of a run; empty for an import
    made INTEGER NOT NULL, -- in microseconds since 1970
    lines BLOB NOT NULL,   -- LineCount, as app/inspection/results.h has it
    data TEXT NOT NULL,    -- the rest, as JSON
    UNIQUE (path, hash, kind, tool, tests)
) STRICT;
CREATE INDEX results_by_time ON results (made);

-- The tables below are written from the fold of the journal, in the same transaction. They make
-- lists fast and let people use SQL. No entry is judged by them, and they can always be rebuilt.
-- NULL means not given or not recorded.

CREATE TABLE inspections (
    id TEXT PRIMARY KEY REFERENCES entries (id),
    title TEXT NOT NULL,
    kind TEXT NOT NULL,
    phase TEXT NOT NULL,
    practice INTEGER NOT NULL, -- 1: never shared or counted
    commit_id TEXT NOT NULL,
    planned TEXT NOT NULL,
    code_lines INTEGER NOT NULL,
    verdict TEXT,
    confers TEXT NOT NULL, -- on its code: inspected, reviewed or never
    waiting TEXT NOT NULL, -- for whom, to do what
    follows TEXT,          -- the round before this one
    private INTEGER NOT NULL, -- 1: its notes are shown only to those who have submitted
    defects INTEGER NOT NULL, -- found in it
    unsettled INTEGER NOT NULL,
    seal TEXT NOT NULL        -- the entry that began its phase
) STRICT;
CREATE INDEX inspections_by_round ON inspections (follows) WHERE follows IS NOT NULL;

CREATE TABLE participants (
    inspection TEXT NOT NULL REFERENCES inspections (id) ON DELETE CASCADE,
    email TEXT NOT NULL,
    name TEXT NOT NULL,
    roles TEXT NOT NULL,
    submitted TEXT,
    minutes INTEGER,
    PRIMARY KEY (inspection, email)
) STRICT;

-- What the calendar shows: each booking that stands, and the day on which rework is due.
CREATE TABLE events (
    inspection TEXT NOT NULL REFERENCES inspections (id) ON DELETE CASCADE,
    number INTEGER NOT NULL, -- of the booking; 0 for the due date
    kind TEXT NOT NULL,      -- overview, meeting or due
    at TEXT NOT NULL,        -- a time with its offset, or a day
    starts INTEGER NOT NULL, -- in seconds since 1970; noon UTC for a day
    minutes INTEGER,
    place TEXT,
    expected TEXT,           -- who is to come, or to do it, a person a line; NULL once it is over
    PRIMARY KEY (inspection, number)
) STRICT;
CREATE INDEX events_by_time ON events (starts);

-- What each inspection waits for from whom.
CREATE TABLE duties (
    inspection TEXT NOT NULL REFERENCES inspections (id) ON DELETE CASCADE,
    email TEXT NOT NULL,
    task TEXT NOT NULL, -- in words
    due TEXT,           -- a time with its offset, or a day
    PRIMARY KEY (inspection, email, task)
) STRICT;
CREATE INDEX duties_by_person ON duties (email);

CREATE TABLE meetings (
    inspection TEXT NOT NULL REFERENCES inspections (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    started TEXT NOT NULL,
    minutes INTEGER,
    attendees INTEGER NOT NULL,
    PRIMARY KEY (inspection, number)
) STRICT;

CREATE TABLE notes (
    inspection TEXT NOT NULL REFERENCES inspections (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    email TEXT NOT NULL,
    kind TEXT NOT NULL,
    state TEXT NOT NULL,
    defect TEXT, -- the label that it was accepted into
    path TEXT,
    first_line INTEGER,
    last_line INTEGER,
    severity TEXT,
    text TEXT NOT NULL,
    PRIMARY KEY (inspection, id)
) STRICT;

CREATE TABLE defects (
    inspection TEXT NOT NULL REFERENCES inspections (id) ON DELETE CASCADE,
    label TEXT NOT NULL,
    state TEXT NOT NULL,
    class TEXT,
    type TEXT,
    origin TEXT,
    fix_commit TEXT,
    path TEXT,
    first_line INTEGER,
    last_line INTEGER,
    severity TEXT NOT NULL,
    text TEXT NOT NULL,
    carried_from TEXT,  -- the inspection that deferred it to this one; it is not counted again
    carried_label TEXT, -- its label there
    PRIMARY KEY (inspection, label)
) STRICT;
CREATE INDEX defects_deferred ON defects (inspection) WHERE state = 'deferred';
CREATE INDEX defects_carried ON defects (carried_from, carried_label) WHERE carried_from IS NOT NULL;

-- Each note, defect and escaped defect, for searching. The index holds every three letters in a
-- row, so that a part of an identifier is found too.
CREATE TABLE findings (
    id INTEGER PRIMARY KEY,
    inspection TEXT NOT NULL,
    name TEXT NOT NULL, -- a note's id, or a label
    kind TEXT NOT NULL, -- note, defect or escape
    grade TEXT NOT NULL, -- major, minor, question or typo
    state TEXT NOT NULL,
    path TEXT,
    first_line INTEGER,
    text TEXT NOT NULL,
    words TEXT NOT NULL, -- the text, the path, and any reply, reason, ticket or label
    UNIQUE (inspection, name)
) STRICT;
CREATE VIRTUAL TABLE findings_index USING fts5 (
    words, content = findings, content_rowid = id, columnsize = 0, tokenize = trigram
);
CREATE VIRTUAL TABLE findings_trigrams USING fts5vocab (findings_index, instance);
-- New rows are indexed by store_write_findings(), many at a time: a trigger would have FTS5 write a
-- segment for each.
CREATE TRIGGER finding_removed AFTER DELETE ON findings
BEGIN INSERT INTO findings_index (findings_index, rowid, words) VALUES ('delete', old.id, old.words); END;
CREATE TRIGGER finding_reworded AFTER UPDATE ON findings WHEN old.words != new.words
BEGIN
    INSERT INTO findings_index (findings_index, rowid, words) VALUES ('delete', old.id, old.words);
    INSERT INTO findings_index (rowid, words) VALUES (new.id, new.words);
END;

-- What may leave this desktop: nothing of practice, and never a draft or a desk.
CREATE VIEW practice AS SELECT id FROM inspections WHERE practice;
CREATE INDEX inspections_in_practice ON inspections (id) WHERE practice;
CREATE VIEW shared_entries AS SELECT * FROM entries WHERE inspection NOT IN practice;
CREATE VIEW shared_citations AS SELECT * FROM citations WHERE inspection NOT IN practice;
