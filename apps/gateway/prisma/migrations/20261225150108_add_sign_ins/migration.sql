-- CreateTable
CREATE TABLE "sign_ins" (
    "id" UUID NOT NULL,
    "token_id" UUID NOT NULL,
    "code_hash" TEXT,
    "hash" TEXT,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "sign_ins_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "sign_ins_code_hash_key" ON "sign_ins"("code_hash");

-- CreateIndex
CREATE UNIQUE INDEX "sign_ins_hash_key" ON "sign_ins"("hash");

-- CreateIndex
CREATE INDEX "sign_ins_token_id_idx" ON "sign_ins"("token_id");

-- AddForeignKey
ALTER TABLE "sign_ins" ADD CONSTRAINT "sign_ins_token_id_fkey" FOREIGN KEY ("token_id") REFERENCES "tokens"("id") ON DELETE CASCADE ON UPDATE CASCADE;
