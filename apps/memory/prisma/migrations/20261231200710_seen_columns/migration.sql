-- AlterTable
ALTER TABLE "chunks" ADD COLUMN     "columns" TEXT;
