-- Beyond the Prisma schema: "words"."word" sorts by bytes, so that a prefix is a range, and the text index has no
-- pending list, which would make searches slow until the next vacuum.

-- CreateTable
CREATE TABLE "memories" (
    "id" SERIAL NOT NULL,
    "world_id" TEXT NOT NULL,
    "shelf" TEXT,
    "name" TEXT,
    "value" JSONB,
    "kind" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "tags" TEXT[],
    "importance" INTEGER NOT NULL,
    "x" DOUBLE PRECISION,
    "y" DOUBLE PRECISION,
    "z" DOUBLE PRECISION,
    "dimension" TEXT,
    "owner_id" TEXT NOT NULL,
    "owner" JSONB NOT NULL,
    "trust" TEXT NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,
    "words" tsvector,

    CONSTRAINT "memories_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "words" (
    "world_id" TEXT NOT NULL,
    "word" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "words_pkey" PRIMARY KEY ("world_id","word")
);

-- CreateTable
CREATE TABLE "goals" (
    "id" SERIAL NOT NULL,
    "world_id" TEXT NOT NULL,
    "parent" INTEGER,
    "title" TEXT NOT NULL,
    "priority" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "outcome" TEXT,
    "done_when" JSONB,
    "owner_id" TEXT NOT NULL,
    "owner" JSONB NOT NULL,
    "trust" TEXT NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "goals_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "memories_world_id_owner_id_shelf_idx" ON "memories"("world_id", "owner_id", "shelf");

-- CreateIndex
CREATE INDEX "memories_world_id_importance_updated_at_idx" ON "memories"("world_id", "importance", "updated_at" DESC);

-- CreateIndex
CREATE INDEX "memories_words_idx" ON "memories" USING GIN ("words") WITH (fastupdate = off);

-- CreateIndex
CREATE UNIQUE INDEX "memories_world_id_shelf_name_key" ON "memories"("world_id", "shelf", "name");

-- CreateIndex
CREATE INDEX "goals_world_id_status_idx" ON "goals"("world_id", "status");

-- For the nearest memories, and those within a radius.
CREATE INDEX "memories_point_idx" ON "memories" USING GIST (point("x", "z"));
