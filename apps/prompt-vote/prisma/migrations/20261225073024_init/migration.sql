-- CreateTable
CREATE TABLE "votes" (
    "server_id" TEXT NOT NULL,
    "state" JSONB NOT NULL,

    CONSTRAINT "votes_pkey" PRIMARY KEY ("server_id")
);

-- CreateTable
CREATE TABLE "owed_effects" (
    "id" BIGSERIAL NOT NULL,
    "server_id" TEXT NOT NULL,
    "effect" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "owed_effects_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "finished_rounds" (
    "server_id" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "round" JSONB NOT NULL,

    CONSTRAINT "finished_rounds_pkey" PRIMARY KEY ("server_id","number")
);

-- CreateTable
CREATE TABLE "leases" (
    "server_id" TEXT NOT NULL,
    "holder" UUID NOT NULL,
    "held_until" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "leases_pkey" PRIMARY KEY ("server_id")
);

-- CreateIndex
CREATE INDEX "owed_effects_server_id_id_idx" ON "owed_effects"("server_id", "id");
