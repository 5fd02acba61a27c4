-- AlterTable
ALTER TABLE "Plan" ADD COLUMN     "changes" JSONB NOT NULL DEFAULT '[]',
ADD COLUMN     "stateId" TEXT;
