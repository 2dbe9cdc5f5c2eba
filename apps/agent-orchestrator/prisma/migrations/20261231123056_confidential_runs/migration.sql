-- AlterTable
ALTER TABLE "runs" ADD COLUMN     "confidential" BOOLEAN NOT NULL DEFAULT false;
