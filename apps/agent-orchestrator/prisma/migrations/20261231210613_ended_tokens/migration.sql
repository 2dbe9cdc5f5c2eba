-- CreateTable
CREATE TABLE "ended_tokens" (
    "id" TEXT NOT NULL,

    CONSTRAINT "ended_tokens_pkey" PRIMARY KEY ("id")
);
