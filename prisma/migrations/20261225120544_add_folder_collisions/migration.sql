-- AlterTable
ALTER TABLE "PlanFile" ADD COLUMN     "pattern" TEXT,
ADD COLUMN     "root" TEXT;

-- CreateIndex
CREATE INDEX "PlanFile_repositoryId_root_idx" ON "PlanFile"("repositoryId", "root");

-- Prisma's schema cannot name a collation.
ALTER TABLE "PlanFile" ALTER COLUMN "path" TYPE TEXT COLLATE "C", ALTER COLUMN "root" TYPE TEXT COLLATE "C";
