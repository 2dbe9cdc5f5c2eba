-- CreateTable
CREATE TABLE "chunks" (
    "world_id" TEXT NOT NULL,
    "dimension" TEXT NOT NULL,
    "x" INTEGER NOT NULL,
    "z" INTEGER NOT NULL,
    "survey" JSONB,
    "seen_at" TIMESTAMPTZ(3),
    "unreachable_at" TIMESTAMPTZ(3),

    CONSTRAINT "chunks_pkey" PRIMARY KEY ("world_id","dimension","x","z")
);
