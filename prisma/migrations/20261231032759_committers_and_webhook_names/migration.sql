-- AlterTable
ALTER TABLE "Repository" ADD COLUMN     "committerEmail" TEXT,
ADD COLUMN     "committerName" TEXT;

-- AlterTable
ALTER TABLE "Webhook" ADD COLUMN     "name" TEXT,
ADD COLUMN     "pausedUntil" TIMESTAMPTZ(3),
ADD COLUMN     "stoppedAt" TIMESTAMPTZ(3);

-- A stored webhook is named after its host, with a number from the second one on.
UPDATE "Webhook" SET "name" = CASE WHEN place = 1 THEN host ELSE host || ' ' || place END
FROM (SELECT id, row_number() OVER (PARTITION BY "workspaceId", host ORDER BY "createdAt", id) AS place FROM "Webhook") ranked
WHERE ranked.id = "Webhook".id;

ALTER TABLE "Webhook" ALTER COLUMN "name" SET NOT NULL;
