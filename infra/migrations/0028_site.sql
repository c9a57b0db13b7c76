-- What the operator has set with `tablee site`. Without a row, everything has its default.
CREATE TABLE site (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    name text,
    contact text,
    address text,
    language text,
    is_in_maintenance boolean NOT NULL DEFAULT false,
    announcement_en text,
    announcement_fr text,
    announced_until timestamptz
);

CREATE TABLE site_pages (
    name text,
    language text,
    title text NOT NULL,
    markdown text NOT NULL,
    content text NOT NULL,  -- the Markdown as a tree in JSON, so that no reader pays for parsing it
    PRIMARY KEY (name, language)
);

-- Each lets one person register on a private site. It does not say who: using it deletes it.
CREATE TABLE account_invitations (
    hash bytea PRIMARY KEY,
    expires_at timestamptz NOT NULL
);
