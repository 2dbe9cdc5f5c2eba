-- Finds one tool's failures among many calls. It leaves out what succeeded, which is nearly all.
CREATE INDEX "audit_records_unsuccessful_idx" ON "audit_records"("outcome", "tool", "id") WHERE "outcome" <> 'ok';
