-- AlterTable
ALTER TABLE "contexts" ADD COLUMN     "spent" JSONB;

-- CreateTable
CREATE TABLE "rules" (
    "id" UUID NOT NULL,
    "server_id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "description" TEXT,
    "version" INTEGER NOT NULL DEFAULT 1,
    "on" JSONB NOT NULL,
    "code" TEXT NOT NULL,
    "javascript" TEXT NOT NULL,
    "source_map" TEXT NOT NULL,
    "author" JSONB NOT NULL,
    "author_id" TEXT NOT NULL,
    "trust" TEXT NOT NULL,
    "run_id" UUID,
    "enabled" BOOLEAN NOT NULL DEFAULT true,
    "stopped_for" TEXT,
    "stopped_because" TEXT,
    "switched_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "state" JSONB NOT NULL DEFAULT '{}',
    "time_zone" TEXT NOT NULL,
    "next_tick_at" TIMESTAMPTZ(3),
    "fired" BIGINT NOT NULL DEFAULT 0,
    "failed" BIGINT NOT NULL DEFAULT 0,
    "failures_in_a_row" INTEGER NOT NULL DEFAULT 0,
    "skipped_stale" BIGINT NOT NULL DEFAULT 0,
    "skipped_rate" BIGINT NOT NULL DEFAULT 0,
    "skipped_unproved" BIGINT NOT NULL DEFAULT 0,
    "last_fired_at" TIMESTAMPTZ(3),

    CONSTRAINT "rules_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "rule_versions" (
    "rule_id" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "on" JSONB NOT NULL,
    "code" TEXT NOT NULL,
    "author" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "rule_versions_pkey" PRIMARY KEY ("rule_id","version")
);

-- CreateTable
CREATE TABLE "rule_firings" (
    "id" UUID NOT NULL,
    "sequence" BIGSERIAL NOT NULL,
    "rule_id" UUID NOT NULL,
    "server_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "happening" JSONB NOT NULL,
    "trigger" INTEGER NOT NULL,
    "player" TEXT,
    "chain" TEXT[],
    "version" INTEGER NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'queued',
    "tool_calls" INTEGER NOT NULL DEFAULT 0,
    "logs" TEXT[],
    "error" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lease_until" TIMESTAMPTZ(3),

    CONSTRAINT "rule_firings_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "rules_next_tick_at_idx" ON "rules"("next_tick_at");

-- CreateIndex
CREATE UNIQUE INDEX "rules_server_id_key_key" ON "rules"("server_id", "key");

-- CreateIndex
CREATE UNIQUE INDEX "rule_firings_sequence_key" ON "rule_firings"("sequence");

-- CreateIndex
CREATE INDEX "rule_firings_rule_id_created_at_idx" ON "rule_firings"("rule_id", "created_at");

-- CreateIndex
CREATE INDEX "rule_firings_server_id_created_at_idx" ON "rule_firings"("server_id", "created_at");

-- CreateIndex
CREATE INDEX "rule_firings_status_rule_id_sequence_idx" ON "rule_firings"("status", "rule_id", "sequence");

-- CreateIndex
CREATE UNIQUE INDEX "rule_firings_rule_id_key_key" ON "rule_firings"("rule_id", "key");

-- AddForeignKey
ALTER TABLE "rule_versions" ADD CONSTRAINT "rule_versions_rule_id_fkey" FOREIGN KEY ("rule_id") REFERENCES "rules"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "rule_firings" ADD CONSTRAINT "rule_firings_rule_id_fkey" FOREIGN KEY ("rule_id") REFERENCES "rules"("id") ON DELETE CASCADE ON UPDATE CASCADE;
