-- CreateEnum
CREATE TYPE "ResetSource" AS ENUM ('email', 'admin', 'operator');

-- AlterTable
ALTER TABLE "SignInAttempts" DROP CONSTRAINT "SignInAttempts_pkey",
ADD COLUMN     "kind" TEXT NOT NULL DEFAULT 'unknown-browser',
ADD CONSTRAINT "SignInAttempts_pkey" PRIMARY KEY ("email", "kind");

-- CreateTable
CREATE TABLE "ResetLink" (
    "tokenHash" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "source" "ResetSource" NOT NULL,
    "madeById" TEXT,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "ResetLink_pkey" PRIMARY KEY ("tokenHash")
);

-- CreateIndex
CREATE INDEX "ResetLink_userId_idx" ON "ResetLink"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Account_providerId_accountId_key" ON "Account"("providerId", "accountId");

-- AddForeignKey
ALTER TABLE "ResetLink" ADD CONSTRAINT "ResetLink_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;
