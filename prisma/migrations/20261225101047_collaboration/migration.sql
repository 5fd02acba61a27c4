-- DropForeignKey
ALTER TABLE "ApprovalWait" DROP CONSTRAINT "ApprovalWait_planId_fkey";

-- DropTable
DROP TABLE "ApprovalWait";

-- CreateTable
CREATE TABLE "PlanFile" (
    "planId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "repositoryId" TEXT NOT NULL,
    "changes" BOOLEAN NOT NULL,

    CONSTRAINT "PlanFile_pkey" PRIMARY KEY ("planId","path")
);

-- CreateTable
CREATE TABLE "CommentThread" (
    "id" TEXT NOT NULL,
    "planId" TEXT NOT NULL,
    "subjectKind" TEXT NOT NULL,
    "subjectId" TEXT NOT NULL,
    "about" TEXT NOT NULL,
    "resolvedBy" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "CommentThread_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Comment" (
    "id" TEXT NOT NULL,
    "threadId" TEXT NOT NULL,
    "authorId" TEXT NOT NULL,
    "authorName" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "editedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Comment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PlanPart" (
    "planId" TEXT NOT NULL,
    "part" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "json" TEXT,

    CONSTRAINT "PlanPart_pkey" PRIMARY KEY ("planId","part","revision")
);

-- CreateTable
CREATE TABLE "InboxItem" (
    "planId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "waitId" TEXT NOT NULL,
    "personId" TEXT NOT NULL,
    "anyMember" JSONB,
    "workspaceId" TEXT NOT NULL,
    "byId" TEXT,
    "byName" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "dismissed" BOOLEAN NOT NULL DEFAULT false,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "InboxItem_pkey" PRIMARY KEY ("planId","kind","waitId","personId")
);

-- CreateTable
CREATE TABLE "Webhook" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "sealedUrl" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "sealedSecret" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "kinds" TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Webhook_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "WebhookDelivery" (
    "id" TEXT NOT NULL,
    "webhookId" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'pending',
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "outcome" TEXT,
    "retryAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "WebhookDelivery_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "PlanFile_repositoryId_path_changes_planId_idx" ON "PlanFile"("repositoryId", "path", "changes", "planId");

-- CreateIndex
CREATE INDEX "CommentThread_planId_idx" ON "CommentThread"("planId");

-- CreateIndex
CREATE INDEX "Comment_threadId_idx" ON "Comment"("threadId");

-- CreateIndex
CREATE INDEX "PlanPart_planId_revision_idx" ON "PlanPart"("planId", "revision");

-- CreateIndex
CREATE INDEX "InboxItem_workspaceId_personId_dismissed_idx" ON "InboxItem"("workspaceId", "personId", "dismissed");

-- CreateIndex
CREATE INDEX "InboxItem_workspaceId_byId_kind_idx" ON "InboxItem"("workspaceId", "byId", "kind");

-- CreateIndex
CREATE INDEX "Webhook_workspaceId_idx" ON "Webhook"("workspaceId");

-- CreateIndex
CREATE INDEX "WebhookDelivery_webhookId_createdAt_idx" ON "WebhookDelivery"("webhookId", "createdAt" DESC);

-- AddForeignKey
ALTER TABLE "PlanFile" ADD CONSTRAINT "PlanFile_planId_fkey" FOREIGN KEY ("planId") REFERENCES "Plan"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CommentThread" ADD CONSTRAINT "CommentThread_planId_fkey" FOREIGN KEY ("planId") REFERENCES "Plan"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Comment" ADD CONSTRAINT "Comment_threadId_fkey" FOREIGN KEY ("threadId") REFERENCES "CommentThread"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PlanPart" ADD CONSTRAINT "PlanPart_planId_fkey" FOREIGN KEY ("planId") REFERENCES "Plan"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "InboxItem" ADD CONSTRAINT "InboxItem_planId_fkey" FOREIGN KEY ("planId") REFERENCES "Plan"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Webhook" ADD CONSTRAINT "Webhook_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WebhookDelivery" ADD CONSTRAINT "WebhookDelivery_webhookId_fkey" FOREIGN KEY ("webhookId") REFERENCES "Webhook"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Justifications that wait already
INSERT INTO "InboxItem" ("planId", "kind", "waitId", "personId", "anyMember", "workspaceId", "byId", "byName", "summary", "at")
SELECT p."id", 'justification', j->>'id', '',
    jsonb_build_object('anyMemberBut', jsonb_build_array(j#>>'{author,id}'), 'lastResort', p."state"#>>'{createdBy,id}'),
    p."workspaceId", j#>>'{author,id}', j#>>'{author,name}',
    'asked to skip ' || CASE j->>'gate'
        WHEN 'discover' THEN 'Discover → Define'
        WHEN 'define' THEN 'Define → Develop'
        WHEN 'develop' THEN 'Develop → Deliver'
        ELSE 'Deliver → Complete'
    END,
    (j->>'at')::timestamptz
FROM "Plan" p, jsonb_path_query(p."state", '$.justifications[*] ? (@.status == "pending")') j
WHERE p."status" = 'open';

-- The files of open plans, as typed. A plan's next change tidies them.
INSERT INTO "PlanFile" ("planId", "repositoryId", "path", "changes")
SELECT p."id", p."repositoryId", touched."path", bool_or(touched."changes")
FROM "Plan" p, LATERAL (
    SELECT btrim(found #>> '{}') AS "path", source."changes"
    FROM (VALUES
        ('$.design.units[*].files[*].path', true),
        ('$.tasks[*] ? (@.retired == false).files.*[*]', true),
        ('$.tasks[*] ? (@.retired == false).test', true),
        ('$.citations[*].path', false),
        ('$.research.patterns[*].citation.path', false)
    ) source ("query", "changes"), jsonb_path_query(p."state", source."query"::jsonpath) found
) touched
WHERE p."status" = 'open' AND length(touched."path") BETWEEN 1 AND 600 AND touched."path" !~ '[*?]|/$'
GROUP BY p."id", touched."path";
