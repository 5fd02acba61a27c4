-- AlterTable
ALTER TABLE "IdempotencyKey" ADD COLUMN     "commandKey" TEXT,
ADD COLUMN     "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP;

-- Until now it was derived like this, and the receipts of earlier writes are stored under it.
UPDATE "IdempotencyKey" SET "commandKey" = left(encode(sha256(convert_to("tokenId" || ' ' || key, 'UTF8')), 'hex'), 32);
ALTER TABLE "IdempotencyKey" ALTER COLUMN "commandKey" SET NOT NULL;

-- CreateIndex
CREATE INDEX "CommandReceipt_createdAt_idx" ON "CommandReceipt"("createdAt");

-- CreateIndex
CREATE INDEX "IdempotencyKey_createdAt_idx" ON "IdempotencyKey"("createdAt");
