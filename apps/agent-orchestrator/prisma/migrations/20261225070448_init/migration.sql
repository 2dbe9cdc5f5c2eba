-- CreateTable
CREATE TABLE "contexts" (
    "id" UUID NOT NULL,
    "server_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "principal" JSONB NOT NULL,
    "toolsets" JSONB,
    "player" TEXT,
    "tainted" BOOLEAN NOT NULL DEFAULT false,
    "tag_count" INTEGER NOT NULL DEFAULT 0,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "last_used_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "closed_at" TIMESTAMPTZ(3),

    CONSTRAINT "contexts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "hidden_texts" (
    "context_id" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "text" TEXT NOT NULL,

    CONSTRAINT "hidden_texts_pkey" PRIMARY KEY ("context_id","number")
);

-- CreateTable
CREATE TABLE "audit_records" (
    "id" BIGSERIAL NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "server_id" TEXT NOT NULL,
    "context_id" UUID NOT NULL,
    "request_id" TEXT NOT NULL,
    "principal_id" TEXT NOT NULL,
    "principal" JSONB NOT NULL,
    "tool" TEXT NOT NULL,
    "input" JSONB NOT NULL,
    "outcome" TEXT NOT NULL,
    "error" JSONB,
    "duration_ms" DOUBLE PRECISION,

    CONSTRAINT "audit_records_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "runs" (
    "id" UUID NOT NULL,
    "sequence" BIGSERIAL NOT NULL,
    "server_id" TEXT NOT NULL,
    "request_id" TEXT NOT NULL,
    "mode" TEXT NOT NULL,
    "prompt" TEXT NOT NULL,
    "principal" JSONB NOT NULL,
    "player" TEXT,
    "status" TEXT NOT NULL,
    "reply" TEXT,
    "error" JSONB,
    "input_tokens" INTEGER NOT NULL DEFAULT 0,
    "output_tokens" INTEGER NOT NULL DEFAULT 0,
    "cache_read_tokens" INTEGER NOT NULL DEFAULT 0,
    "cache_write_tokens" INTEGER NOT NULL DEFAULT 0,
    "cancel_requested" BOOLEAN NOT NULL DEFAULT false,
    "lease_until" TIMESTAMPTZ(3),
    "event_owed" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "started_at" TIMESTAMPTZ(3),
    "finished_at" TIMESTAMPTZ(3),

    CONSTRAINT "runs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "run_steps" (
    "run_id" UUID NOT NULL,
    "index" INTEGER NOT NULL,
    "step" JSONB NOT NULL,

    CONSTRAINT "run_steps_pkey" PRIMARY KEY ("run_id","index")
);

-- CreateTable
CREATE TABLE "daily_usage" (
    "id" BIGSERIAL NOT NULL,
    "server_id" TEXT NOT NULL,
    "day" DATE NOT NULL,
    "principal_id" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "calls" INTEGER NOT NULL,
    "input_tokens" BIGINT NOT NULL,
    "output_tokens" BIGINT NOT NULL,
    "cache_read_tokens" BIGINT NOT NULL,
    "cache_write_tokens" BIGINT NOT NULL,

    CONSTRAINT "daily_usage_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "hidden_texts_context_id_hash_key" ON "hidden_texts"("context_id", "hash");

-- CreateIndex
CREATE INDEX "audit_records_server_id_id_idx" ON "audit_records"("server_id", "id");

-- CreateIndex
CREATE INDEX "audit_records_context_id_id_idx" ON "audit_records"("context_id", "id");

-- CreateIndex
CREATE UNIQUE INDEX "runs_sequence_key" ON "runs"("sequence");

-- CreateIndex
CREATE INDEX "runs_status_server_id_idx" ON "runs"("status", "server_id");

-- CreateIndex
CREATE INDEX "runs_server_id_sequence_idx" ON "runs"("server_id", "sequence");

-- CreateIndex
CREATE INDEX "runs_event_owed_idx" ON "runs"("event_owed");

-- CreateIndex
CREATE UNIQUE INDEX "daily_usage_server_id_day_principal_id_model_key" ON "daily_usage"("server_id", "day", "principal_id", "model");

-- AddForeignKey
ALTER TABLE "hidden_texts" ADD CONSTRAINT "hidden_texts_context_id_fkey" FOREIGN KEY ("context_id") REFERENCES "contexts"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "run_steps" ADD CONSTRAINT "run_steps_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE CASCADE ON UPDATE CASCADE;
