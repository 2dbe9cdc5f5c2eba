-- CreateTable
CREATE TABLE "companion_tasks" (
    "id" SERIAL NOT NULL,
    "server_id" TEXT NOT NULL,
    "goal_id" INTEGER,
    "title" TEXT NOT NULL,
    "request" TEXT NOT NULL,
    "principal_id" TEXT NOT NULL,
    "principal" JSONB NOT NULL,
    "player" TEXT,
    "whisper" BOOLEAN NOT NULL,
    "rank" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "run_id" UUID,
    "waiting" BOOLEAN NOT NULL DEFAULT true,
    "started_over" BOOLEAN NOT NULL DEFAULT false,
    "setbacks" INTEGER NOT NULL DEFAULT 0,
    "not_before" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "companion_tasks_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "companion_tasks_status_server_id_idx" ON "companion_tasks"("status", "server_id");

-- CreateIndex
CREATE INDEX "runs_server_id_player_created_at_idx" ON "runs"("server_id", "player", "created_at");
