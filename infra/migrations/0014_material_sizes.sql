-- The length of an upload's JSON, for its owner's quota. Null if an earlier release stored it.
ALTER TABLE materials ADD COLUMN bytes integer;
