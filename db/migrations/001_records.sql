-- Everything a server keeps is a JSON record. The other columns are copied from the body, to find it by.
CREATE TABLE records (
    id TEXT PRIMARY KEY,
    server INTEGER NOT NULL,
    kind TEXT NOT NULL,
    campaign TEXT,
    owner INTEGER,
    channel INTEGER,
    label TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    archived INTEGER NOT NULL,
    stamp INTEGER NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX records_by_campaign ON records (server, kind, campaign, archived, stamp);
CREATE INDEX records_by_owner ON records (owner, server, kind, archived, stamp);
CREATE INDEX records_by_channel ON records (server, kind, channel, archived, stamp) WHERE channel IS NOT NULL;

-- A live campaign's channels and GMs. Triggers keep them, so undo, import and erasure cannot leave them wrong.
CREATE TABLE seats (
    role TEXT NOT NULL,
    holder INTEGER NOT NULL,
    campaign TEXT NOT NULL REFERENCES records ON DELETE CASCADE,
    PRIMARY KEY (role, holder, campaign)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_campaign ON seats (campaign);
CREATE UNIQUE INDEX one_campaign_a_channel ON seats (holder) WHERE role = 'channel';

CREATE VIEW seats_in_bodies AS
    SELECT 'channel' AS role, each.value AS holder, records.id AS campaign
    FROM records, json_each(body, '$.channels') AS each WHERE kind = 'campaign' AND NOT archived
    UNION ALL
    SELECT 'gm', CAST(each.key AS INTEGER), records.id
    FROM records, json_each(body, '$.gms') AS each WHERE kind = 'campaign' AND NOT archived;

CREATE TRIGGER campaign_added AFTER INSERT ON records WHEN new.kind = 'campaign' BEGIN
    INSERT INTO seats SELECT * FROM seats_in_bodies WHERE campaign = new.id;
END;
CREATE TRIGGER campaign_changed AFTER UPDATE ON records WHEN new.kind = 'campaign' BEGIN
    DELETE FROM seats WHERE campaign = new.id;
    INSERT INTO seats SELECT * FROM seats_in_bodies WHERE campaign = new.id;
END;

-- Who did what. `public` is for the whole table; `dice` is for the GMs, and `secret` for them or for `reader`.
CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    campaign TEXT,
    fight TEXT,
    user INTEGER NOT NULL,
    stamp INTEGER NOT NULL,
    topic TEXT NOT NULL,
    public TEXT NOT NULL,
    secret TEXT NOT NULL,
    reader INTEGER,
    dice TEXT NOT NULL
) STRICT;
CREATE INDEX journal_by_user ON journal (user, server);
CREATE INDEX journal_by_campaign ON journal (server, campaign, stamp);

-- The records as they stood before a journal entry, compressed.
CREATE TABLE undo (
    entry INTEGER PRIMARY KEY REFERENCES journal ON DELETE CASCADE,
    campaign TEXT NOT NULL,
    images BLOB NOT NULL
) STRICT;
CREATE INDEX undo_by_campaign ON undo (campaign, entry);

CREATE TRIGGER undo_keeps_the_last_100 AFTER INSERT ON undo BEGIN
    DELETE FROM undo WHERE campaign = new.campaign AND entry <= (
        SELECT entry FROM undo WHERE campaign = new.campaign ORDER BY entry DESC LIMIT 1 OFFSET 100
    );
END;
