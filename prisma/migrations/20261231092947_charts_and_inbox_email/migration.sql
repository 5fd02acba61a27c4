-- AlterTable
ALTER TABLE "Membership" ADD COLUMN     "emailsInbox" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "MergedCommit" (
    "planId" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    "mergedAt" TIMESTAMPTZ(3) NOT NULL,
    "isOutside" BOOLEAN NOT NULL,

    CONSTRAINT "MergedCommit_pkey" PRIMARY KEY ("planId","commit")
);

-- CreateTable
CREATE TABLE "DueEmail" (
    "planId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "itemId" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,

    CONSTRAINT "DueEmail_pkey" PRIMARY KEY ("planId","userId","kind","itemId")
);

-- CreateIndex
CREATE INDEX "AuditEvent_workspaceId_type_idx" ON "AuditEvent"("workspaceId", "type");

-- AddForeignKey
ALTER TABLE "MergedCommit" ADD CONSTRAINT "MergedCommit_planId_fkey" FOREIGN KEY ("planId") REFERENCES "Plan"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DueEmail" ADD CONSTRAINT "DueEmail_planId_fkey" FOREIGN KEY ("planId") REFERENCES "Plan"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DueEmail" ADD CONSTRAINT "DueEmail_workspaceId_userId_fkey" FOREIGN KEY ("workspaceId", "userId") REFERENCES "Membership"("workspaceId", "userId") ON DELETE CASCADE ON UPDATE CASCADE;
