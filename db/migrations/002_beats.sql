-- The recap tells what an entry says happened, so that neither rewording a line nor a user's text can change the story.
-- `beats` is a JSON list of public facts, or empty.
ALTER TABLE journal ADD COLUMN beats TEXT NOT NULL DEFAULT '';

-- A change can write several entries in a row, ending with `entry`. Undoing it takes back the beats of them all.
ALTER TABLE undo ADD COLUMN entries INTEGER NOT NULL DEFAULT 1;
