-- CreateTable
CREATE TABLE "history_events" (
    "sequence" BIGSERIAL NOT NULL,
    "id" UUID NOT NULL,
    "server_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "proved" BOOLEAN NOT NULL,
    "imported" BOOLEAN NOT NULL,
    "player_name" TEXT,
    "player_key" TEXT,
    "player_uuid" TEXT,
    "dimension" TEXT,
    "x" DOUBLE PRECISION,
    "y" DOUBLE PRECISION,
    "z" DOUBLE PRECISION,
    "details" JSONB NOT NULL,

    CONSTRAINT "history_events_pkey" PRIMARY KEY ("sequence")
);

-- CreateTable
CREATE TABLE "visits" (
    "id" UUID NOT NULL,
    "server_id" TEXT NOT NULL,
    "player_name" TEXT NOT NULL,
    "player_uuid" TEXT NOT NULL,
    "dimension" TEXT NOT NULL,
    "min_x" INTEGER NOT NULL,
    "min_y" INTEGER NOT NULL,
    "min_z" INTEGER NOT NULL,
    "max_x" INTEGER NOT NULL,
    "max_y" INTEGER NOT NULL,
    "max_z" INTEGER NOT NULL,
    "start" TIMESTAMPTZ(3) NOT NULL,
    "end" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "visits_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "accounts" (
    "server_id" TEXT NOT NULL,
    "uuid" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "seen_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "accounts_pkey" PRIMARY KEY ("server_id","uuid")
);

-- CreateTable
CREATE TABLE "erasures" (
    "server_id" TEXT NOT NULL,
    "name_hash" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "erasures_pkey" PRIMARY KEY ("server_id","name_hash")
);

-- CreateIndex
CREATE UNIQUE INDEX "history_events_id_key" ON "history_events"("id");

-- CreateIndex
CREATE INDEX "history_events_server_id_at_sequence_idx" ON "history_events"("server_id", "at", "sequence");

-- CreateIndex
CREATE INDEX "history_events_server_id_kind_at_sequence_idx" ON "history_events"("server_id", "kind", "at", "sequence");

-- CreateIndex
CREATE INDEX "history_events_server_id_player_key_at_sequence_idx" ON "history_events"("server_id", "player_key", "at", "sequence");

-- CreateIndex
CREATE INDEX "history_events_server_id_player_key_kind_at_idx" ON "history_events"("server_id", "player_key", "kind", "at");

-- CreateIndex
CREATE INDEX "history_events_server_id_x_z_idx" ON "history_events"("server_id", "x", "z");

-- CreateIndex
CREATE INDEX "visits_server_id_start_idx" ON "visits"("server_id", "start");
