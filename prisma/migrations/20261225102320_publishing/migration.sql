-- CreateTable
CREATE TABLE "PlanTracking" (
    "planId" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 0,
    "state" JSONB NOT NULL,

    CONSTRAINT "PlanTracking_pkey" PRIMARY KEY ("planId")
);

-- CreateTable
CREATE TABLE "PublishedFile" (
    "planId" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "gatePassed" BOOLEAN NOT NULL,
    "hasOtherEdits" BOOLEAN NOT NULL,
    "publishedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "PublishedFile_pkey" PRIMARY KEY ("planId","commit","path")
);

-- CreateTable
CREATE TABLE "FolderOffer" (
    "repositoryId" TEXT NOT NULL,
    "accepted" BOOLEAN NOT NULL,

    CONSTRAINT "FolderOffer_pkey" PRIMARY KEY ("repositoryId")
);

-- CreateIndex
CREATE INDEX "PublishedFile_hash_idx" ON "PublishedFile"("hash");

-- AddForeignKey
ALTER TABLE "PlanTracking" ADD CONSTRAINT "PlanTracking_planId_fkey" FOREIGN KEY ("planId") REFERENCES "Plan"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PublishedFile" ADD CONSTRAINT "PublishedFile_planId_fkey" FOREIGN KEY ("planId") REFERENCES "Plan"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FolderOffer" ADD CONSTRAINT "FolderOffer_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;
