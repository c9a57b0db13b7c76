-- As before, but grants only on Tablée's own views, since somebody may keep theirs in the same
-- schema. It also grants the functions that they call, which some hosts keep from PUBLIC.
CREATE OR REPLACE FUNCTION admit_analysts() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    own_view text;
BEGIN
    IF to_regrole('tablee_analyst') IS NULL THEN
        BEGIN
            CREATE ROLE tablee_analyst NOLOGIN;
        EXCEPTION
            WHEN insufficient_privilege THEN RETURN;
            WHEN duplicate_object OR unique_violation THEN NULL;
        END;
    END IF;
    PERFORM pg_advisory_xact_lock(hashtext('tablee migrations'));
    IF NOT EXISTS (
        SELECT FROM pg_namespace, aclexplode(nspacl)
        WHERE nspname = 'analytics' AND grantee::regrole::text = 'tablee_analyst'
    ) THEN
        GRANT USAGE ON SCHEMA analytics TO tablee_analyst;
        FOR own_view IN
            SELECT name FROM tablee_inventory WHERE kind = 'view' AND schema = 'analytics'
        LOOP
            EXECUTE format('GRANT SELECT ON analytics.%I TO tablee_analyst', own_view);
        END LOOP;
    END IF;
    IF NOT has_function_privilege('tablee_analyst', 'pseudonym(bytea, text)', 'EXECUTE') THEN
        GRANT EXECUTE ON FUNCTION
            pseudonym(bytea, text), pseudonyms(bytea, jsonb), with_pseudonyms(bytea, jsonb, text, text)
        TO tablee_analyst;
    END IF;
END
$$;
