-- AlterTable
ALTER TABLE "PlanFile" ADD COLUMN     "branch" TEXT;

-- AlterTable
ALTER TABLE "PlanImport" ADD COLUMN     "folders" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "targetBranch" TEXT;

-- CreateTable
CREATE TABLE "Branch" (
    "repositoryId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    "committedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Branch_pkey" PRIMARY KEY ("repositoryId","name")
);

-- AddForeignKey
ALTER TABLE "Branch" ADD CONSTRAINT "Branch_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;
