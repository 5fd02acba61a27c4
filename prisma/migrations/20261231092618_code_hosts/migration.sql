-- CreateTable
CREATE TABLE "CodeHost" (
    "repositoryId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "site" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "sealedToken" TEXT NOT NULL,
    "posting" TEXT NOT NULL DEFAULT 'off',
    "visibility" TEXT NOT NULL,
    "readUpTo" TIMESTAMPTZ(3) NOT NULL,
    "problem" TEXT,
    "pausedUntil" TIMESTAMPTZ(3),
    "attemptedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "heardAt" TIMESTAMPTZ(3),
    "leaseId" TEXT,
    "leaseUntil" TIMESTAMPTZ(3),

    CONSTRAINT "CodeHost_pkey" PRIMARY KEY ("repositoryId")
);

-- CreateTable
CREATE TABLE "HostedPullRequest" (
    "repositoryId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "isDue" BOOLEAN NOT NULL,
    "planKeys" TEXT[],
    "state" JSONB NOT NULL,

    CONSTRAINT "HostedPullRequest_pkey" PRIMARY KEY ("repositoryId","number")
);

-- AddForeignKey
ALTER TABLE "CodeHost" ADD CONSTRAINT "CodeHost_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "HostedPullRequest" ADD CONSTRAINT "HostedPullRequest_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "CodeHost"("repositoryId") ON DELETE CASCADE ON UPDATE CASCADE;
