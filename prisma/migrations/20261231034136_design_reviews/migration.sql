-- CreateTable
CREATE TABLE "DesignReview" (
    "planId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    "review" JSONB NOT NULL,
    "failure" TEXT,

    CONSTRAINT "DesignReview_pkey" PRIMARY KEY ("planId")
);

-- AddForeignKey
ALTER TABLE "DesignReview" ADD CONSTRAINT "DesignReview_planId_fkey" FOREIGN KEY ("planId") REFERENCES "Plan"("id") ON DELETE CASCADE ON UPDATE CASCADE;
