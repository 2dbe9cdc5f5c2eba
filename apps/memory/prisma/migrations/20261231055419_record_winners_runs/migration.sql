-- AlterTable
ALTER TABLE "memories" ADD COLUMN     "run_id" UUID;

-- AlterTable
ALTER TABLE "goals" ADD COLUMN     "run_id" UUID;
