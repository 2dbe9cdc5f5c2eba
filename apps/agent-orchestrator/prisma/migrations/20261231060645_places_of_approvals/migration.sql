-- AlterTable
ALTER TABLE "approvals" ADD COLUMN     "places" JSONB;
