-- AlterTable
ALTER TABLE "memories" ADD COLUMN     "editor" JSONB;

-- AlterTable
ALTER TABLE "goals" ADD COLUMN     "editor" JSONB;
