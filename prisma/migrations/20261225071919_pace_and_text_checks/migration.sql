-- AlterTable
ALTER TABLE "Repository" ADD COLUMN     "allowSpeed" BOOLEAN NOT NULL DEFAULT true;

-- CreateTable
CREATE TABLE "TextCheck" (
    "id" TEXT NOT NULL,
    "repositoryId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "evidence" JSONB,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "TextCheck_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "TextCheck_repositoryId_userId_idx" ON "TextCheck"("repositoryId", "userId");

-- AddForeignKey
ALTER TABLE "TextCheck" ADD CONSTRAINT "TextCheck_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;
