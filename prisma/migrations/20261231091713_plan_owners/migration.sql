-- AlterTable
ALTER TABLE "Plan" ADD COLUMN     "heldSince" TIMESTAMPTZ(3),
ADD COLUMN     "ownerId" TEXT,
ADD COLUMN     "priority" INTEGER NOT NULL DEFAULT 4,
ADD COLUMN     "targetDate" TEXT,
ADD COLUMN     "workState" TEXT NOT NULL DEFAULT 'planning';

-- CreateIndex
CREATE INDEX "Plan_workspaceId_workState_updatedAt_idx" ON "Plan"("workspaceId", "workState", "updatedAt" DESC);

-- CreateIndex
CREATE INDEX "Plan_workspaceId_workState_priority_updatedAt_idx" ON "Plan"("workspaceId", "workState", "priority", "updatedAt" DESC);

-- CreateIndex
CREATE INDEX "Plan_workspaceId_ownerId_idx" ON "Plan"("workspaceId", "ownerId");

-- CreateIndex
CREATE INDEX "Plan_workspaceId_heldSince_idx" ON "Plan"("workspaceId", "heldSince");

-- A stored plan is its author's. The worker refines each plan's column when it renews the plan's summary.
UPDATE "Plan" SET "ownerId" = state -> 'createdBy' ->> 'id',
  "workState" = CASE WHEN status <> 'open' THEN 'done' WHEN phase = 'complete' THEN 'ready' ELSE 'planning' END;
