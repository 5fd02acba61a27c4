-- CreateTable
CREATE TABLE "AssignedTasks" (
    "planId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "tasks" JSONB NOT NULL,
    "finishedAt" TIMESTAMPTZ(3),
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "AssignedTasks_pkey" PRIMARY KEY ("planId","userId")
);

-- CreateIndex
CREATE INDEX "AssignedTasks_workspaceId_userId_finishedAt_updatedAt_idx" ON "AssignedTasks"("workspaceId", "userId", "finishedAt", "updatedAt" DESC);

-- AddForeignKey
ALTER TABLE "AssignedTasks" ADD CONSTRAINT "AssignedTasks_planId_fkey" FOREIGN KEY ("planId") REFERENCES "Plan"("id") ON DELETE CASCADE ON UPDATE CASCADE;
