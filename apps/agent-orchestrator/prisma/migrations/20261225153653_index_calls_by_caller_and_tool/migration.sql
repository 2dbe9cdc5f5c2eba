-- CreateIndex
CREATE INDEX "audit_records_principal_id_tool_id_idx" ON "audit_records"("principal_id", "tool", "id");
