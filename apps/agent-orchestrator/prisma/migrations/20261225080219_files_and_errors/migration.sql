-- AlterTable
ALTER TABLE "runs" ADD COLUMN     "directory" TEXT;

-- CreateTable
CREATE TABLE "file_changes" (
    "id" UUID NOT NULL,
    "sequence" BIGSERIAL NOT NULL,
    "server_id" TEXT NOT NULL,
    "context_id" UUID NOT NULL,
    "principal" JSONB NOT NULL,
    "path" TEXT NOT NULL,
    "creates" BOOLEAN NOT NULL,
    "before" BYTEA,
    "after" BYTEA NOT NULL,
    "diff" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "file_changes_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "error_groups" (
    "id" UUID NOT NULL,
    "sequence" BIGSERIAL NOT NULL,
    "server_id" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "exception" TEXT NOT NULL,
    "message" TEXT NOT NULL,
    "source" TEXT,
    "trace" TEXT NOT NULL,
    "count" BIGINT NOT NULL DEFAULT 0,
    "reports" TEXT[],
    "triage" TEXT NOT NULL,
    "triaged_at" TIMESTAMPTZ(3),
    "first_seen_at" TIMESTAMPTZ(3) NOT NULL,
    "last_seen_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "error_groups_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "file_changes_sequence_key" ON "file_changes"("sequence");

-- CreateIndex
CREATE INDEX "file_changes_context_id_idx" ON "file_changes"("context_id");

-- CreateIndex
CREATE UNIQUE INDEX "error_groups_sequence_key" ON "error_groups"("sequence");

-- CreateIndex
CREATE UNIQUE INDEX "error_groups_server_id_fingerprint_key" ON "error_groups"("server_id", "fingerprint");
