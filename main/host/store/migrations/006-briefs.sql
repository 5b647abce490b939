-- Each record without its bulk, for lists and screens. It is a table of its own so that reading many touches few pages.
-- Briefs and the search index are derived. While this table is empty, saveApproval.ts fills both as the store opens.
CREATE TABLE briefs (
  approval INTEGER PRIMARY KEY REFERENCES approvals (n) ON DELETE CASCADE,
  brief    TEXT NOT NULL
) STRICT;

-- An answered card can be searched for before it is done.
ALTER TABLE approvals RENAME COLUMN done_order TO history_order;

-- The prefix indexes keep a search that ends in a short word, such as the last part of 2.14.1, from reading every card.
DROP TABLE history_words;
DROP TABLE history;
CREATE VIRTUAL TABLE history USING fts5 (
  words, content = '', contentless_delete = 1, prefix = '1 2', tokenize = 'unicode61 remove_diacritics 2'
);
CREATE VIRTUAL TABLE history_words USING fts5vocab (history, instance);

-- Pruning finds the unused Summary pages without reading any card.
CREATE INDEX versions_by_page ON versions (card ->> '$.summary.digest')
WHERE card ->> '$.summary.digest' IS NOT NULL;
