-- AlterTable
ALTER TABLE "audit_records" ADD COLUMN     "approval" JSONB;

-- CreateTable
CREATE TABLE "approvals" (
    "id" UUID NOT NULL,
    "sequence" BIGSERIAL NOT NULL,
    "server_id" TEXT NOT NULL,
    "context_id" UUID NOT NULL,
    "principal" JSONB NOT NULL,
    "tool" TEXT NOT NULL,
    "rule" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "what" TEXT NOT NULL,
    "for_viewers" TEXT,
    "status" TEXT NOT NULL,
    "decided_by" JSONB,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,
    "lease_until" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "approvals_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "approvals_sequence_key" ON "approvals"("sequence");

-- CreateIndex
CREATE INDEX "approvals_status_sequence_idx" ON "approvals"("status", "sequence");

-- CreateIndex
CREATE INDEX "approvals_context_id_idx" ON "approvals"("context_id");

-- CreateIndex
CREATE INDEX "audit_records_tool_id_idx" ON "audit_records"("tool", "id");

-- CreateIndex
CREATE INDEX "audit_records_principal_id_id_idx" ON "audit_records"("principal_id", "id");

-- CreateIndex
CREATE INDEX "audit_records_outcome_id_idx" ON "audit_records"("outcome", "id");
