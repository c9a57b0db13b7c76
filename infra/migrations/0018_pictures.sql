-- Pictures for cards, scaled down and without metadata. An id is a secret: it opens the picture.
CREATE TABLE pictures (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    owner_id uuid NOT NULL REFERENCES players ON DELETE CASCADE,
    digest text NOT NULL,
    media_type text NOT NULL,
    content bytea NOT NULL,
    used_at timestamptz NOT NULL DEFAULT now(),  -- one that no material holds expires from then
    UNIQUE (owner_id, digest)
);

CREATE TABLE material_pictures (
    hash text NOT NULL REFERENCES materials ON DELETE CASCADE,
    picture_id uuid NOT NULL REFERENCES pictures ON DELETE CASCADE,
    PRIMARY KEY (hash, picture_id)
);
CREATE INDEX ON material_pictures (picture_id);

-- Whoever has the code may copy that entry of the shelf.
CREATE TABLE shelf_links (
    entry_id uuid PRIMARY KEY REFERENCES shelf ON DELETE CASCADE,
    code text NOT NULL UNIQUE
);
