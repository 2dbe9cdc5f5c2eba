-- CreateTable
CREATE TABLE "named_memories" (
    "id" BIGSERIAL NOT NULL,
    "world_id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "value" JSONB NOT NULL,
    "owner_id" TEXT NOT NULL,
    "saved_by" JSONB NOT NULL,
    "trusted" BOOLEAN NOT NULL,
    "saved_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "named_memories_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "named_memories_world_id_owner_id_idx" ON "named_memories"("world_id", "owner_id");

-- CreateIndex
CREATE UNIQUE INDEX "named_memories_world_id_name_key" ON "named_memories"("world_id", "name");
