-- AlterTable
ALTER TABLE "tokens" ADD COLUMN     "last_used_at" TIMESTAMPTZ(3);
