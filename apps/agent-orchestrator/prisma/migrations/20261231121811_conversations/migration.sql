-- AlterTable
ALTER TABLE "contexts" ADD COLUMN     "world_shown" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "runs" ADD COLUMN     "conversation_id" UUID,
ADD COLUMN     "follows" UUID;

-- CreateTable
CREATE TABLE "own_texts" (
    "context_id" UUID NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "own_texts_pkey" PRIMARY KEY ("context_id","hash")
);

-- CreateTable
CREATE TABLE "designs" (
    "id" UUID NOT NULL,
    "context_id" UUID NOT NULL,
    "tool" TEXT NOT NULL,
    "input" JSONB NOT NULL,
    "is_plan" BOOLEAN NOT NULL,
    "tainted" BOOLEAN NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "designs_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "designs_context_id_idx" ON "designs"("context_id");

-- CreateIndex
CREATE INDEX "runs_conversation_id_idx" ON "runs"("conversation_id");

-- AddForeignKey
ALTER TABLE "own_texts" ADD CONSTRAINT "own_texts_context_id_fkey" FOREIGN KEY ("context_id") REFERENCES "contexts"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "designs" ADD CONSTRAINT "designs_context_id_fkey" FOREIGN KEY ("context_id") REFERENCES "contexts"("id") ON DELETE CASCADE ON UPDATE CASCADE;
