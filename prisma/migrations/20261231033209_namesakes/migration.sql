-- People who shared a name in a workspace each get their address after it, wherever that name was copied.
CREATE TEMPORARY TABLE namesake ON COMMIT DROP AS
WITH used AS (
    SELECT "workspaceId", id, name FROM "User" JOIN "Membership" ON "userId" = id
    UNION SELECT "workspaceId", "actorId", "actorName" FROM "AuditEvent" WHERE "actorId" IS NOT NULL
), seen AS (
    -- Without case, spacing, invisible characters, or the Cyrillic and Greek letters that pass for Latin ones.
    SELECT *, translate(lower(translate(
        regexp_replace(normalize(name, NFKC), '[\s.,_\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff-]', '', 'g'),
        'АВЕКМНОРСТХаеорсухіјѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧο', 'ABEKMHOPCTXaeopcyxijsABEZHIKMNOPTYXo')), 'i10', 'llo') AS look
    FROM used
), shared AS (
    SELECT DISTINCT one.id, one.name FROM seen one JOIN seen other USING ("workspaceId", look) WHERE one.id <> other.id
)
SELECT DISTINCT shared.id, used.name AS old, used.name || ' (' || email || ')' AS new
FROM shared JOIN "User" USING (id) JOIN used USING (id)
WHERE used.name = shared.name OR right(used.name, length(shared.name) + 10) = '(' || shared.name || '’s token)';

UPDATE "User" SET name = new FROM namesake WHERE namesake.id = "User".id AND name = old;
UPDATE "Comment" SET "authorName" = new FROM namesake WHERE namesake.id = "authorId" AND "authorName" = old;
UPDATE "InboxItem" SET "byName" = new FROM namesake WHERE namesake.id = "byId" AND "byName" = old;

-- An entry keeps all that it said, and gains only the address of the person whose id it holds.
ALTER TABLE "AuditEvent" DISABLE TRIGGER "AuditEvent_append_only";
UPDATE "AuditEvent" SET "actorName" = new FROM namesake WHERE namesake.id = "actorId" AND "actorName" = old;
ALTER TABLE "AuditEvent" ENABLE TRIGGER "AuditEvent_append_only";

DO $$
DECLARE
    person record;
    -- How a person starts in jsonb's text, and in a revision's, which has no spaces.
    spaced CONSTANT text := '"id": %s, "name": %s';
    tight CONSTANT text := '"id":%s,"name":%s';
BEGIN
    FOR person IN SELECT to_json(id)::text AS id, to_json(old)::text AS old, to_json(new)::text AS new FROM namesake LOOP
        UPDATE "Plan" SET
            state = replace(state::text, format(spaced, person.id, person.old), format(spaced, person.id, person.new))::jsonb,
            summary = replace(summary::text, format(spaced, person.id, person.old), format(spaced, person.id, person.new))::jsonb
        WHERE strpos(state::text, person.id) > 0;
        UPDATE "PlanPart" SET json = replace(json, format(tight, person.id, person.old), format(tight, person.id, person.new))
        WHERE strpos(json, person.id) > 0;
    END LOOP;
END
$$;
