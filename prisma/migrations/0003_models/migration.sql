-- CreateTable
CREATE TABLE "models" (
    "id" UUID NOT NULL,
    "owner_id" TEXT,
    "analysis_id" UUID,
    "algorithm" TEXT,
    "tuned" BOOLEAN,
    "file_name" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "bytes" BIGINT NOT NULL DEFAULT 0,
    "summary" TEXT,
    "threshold" DOUBLE PRECISION,

    CONSTRAINT "models_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "model_chunks" (
    "model_id" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "model_chunks_pkey" PRIMARY KEY ("model_id","position")
);

-- CreateIndex
CREATE INDEX "models_owner_id_idx" ON "models"("owner_id");

-- CreateIndex
CREATE UNIQUE INDEX "models_analysis_id_algorithm_tuned_key" ON "models"("analysis_id", "algorithm", "tuned");

-- AddForeignKey
ALTER TABLE "models" ADD CONSTRAINT "models_analysis_id_fkey" FOREIGN KEY ("analysis_id") REFERENCES "analyses"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "model_chunks" ADD CONSTRAINT "model_chunks_model_id_fkey" FOREIGN KEY ("model_id") REFERENCES "models"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- The chunks are compressed already, so Postgres need not try.
ALTER TABLE "model_chunks" ALTER COLUMN "bytes" SET STORAGE EXTERNAL;
