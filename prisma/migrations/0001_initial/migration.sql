-- CreateEnum
CREATE TYPE "stage" AS ENUM ('queued', 'preparing', 'prepared', 'failed', 'cancelled');

-- CreateEnum
CREATE TYPE "result_status" AS ENUM ('waiting', 'queued', 'running', 'done', 'failed', 'timed_out', 'cancelled');

-- CreateTable
CREATE TABLE "datasets" (
    "id" UUID NOT NULL,
    "owner_id" TEXT,
    "name" TEXT NOT NULL,
    "file_name" TEXT NOT NULL,
    "bytes" BIGINT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "uploading_at" TIMESTAMPTZ(3),

    CONSTRAINT "datasets_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "chunks" (
    "dataset_id" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "gzipped" BYTEA NOT NULL,

    CONSTRAINT "chunks_pkey" PRIMARY KEY ("dataset_id","position")
);

-- CreateTable
CREATE TABLE "analyses" (
    "id" UUID NOT NULL,
    "dataset_id" UUID NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "stage" "stage" NOT NULL DEFAULT 'queued',
    "options" TEXT NOT NULL,
    "engine_version" TEXT NOT NULL,
    "brief" TEXT,
    "description" TEXT,
    "estimates" TEXT,
    "profiles" BYTEA,
    "recommendation" TEXT,
    "recommended" BOOLEAN NOT NULL DEFAULT false,
    "error" TEXT,

    CONSTRAINT "analyses_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "results" (
    "analysis_id" UUID NOT NULL,
    "algorithm" TEXT NOT NULL,
    "tuned" BOOLEAN NOT NULL,
    "position" INTEGER NOT NULL,
    "status" "result_status" NOT NULL DEFAULT 'waiting',
    "score" DOUBLE PRECISION,
    "summary" TEXT,
    "diagnostics" TEXT,
    "out_of_fold" BYTEA,
    "explanation" TEXT,
    "error" TEXT,

    CONSTRAINT "results_pkey" PRIMARY KEY ("analysis_id","algorithm","tuned")
);

-- CreateTable
CREATE TABLE "corpus_datasets" (
    "id" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "family" TEXT NOT NULL,
    "details" TEXT NOT NULL,

    CONSTRAINT "corpus_datasets_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "corpus_results" (
    "dataset_id" TEXT NOT NULL,
    "algorithm" TEXT NOT NULL,
    "tuned" BOOLEAN NOT NULL,
    "position" INTEGER NOT NULL,
    "accuracy" DOUBLE PRECISION NOT NULL,
    "balanced_accuracy" DOUBLE PRECISION NOT NULL,
    "macro_f1" DOUBLE PRECISION NOT NULL,
    "auc" DOUBLE PRECISION,
    "seconds" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "corpus_results_pkey" PRIMARY KEY ("dataset_id","algorithm","tuned")
);

-- CreateTable
CREATE TABLE "settings" (
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "settings_pkey" PRIMARY KEY ("key")
);

-- CreateIndex
CREATE INDEX "datasets_owner_id_created_at_idx" ON "datasets"("owner_id", "created_at");

-- CreateIndex
CREATE INDEX "analyses_dataset_id_created_at_idx" ON "analyses"("dataset_id", "created_at");

-- CreateIndex
CREATE INDEX "results_status_idx" ON "results"("status");

-- AddForeignKey
ALTER TABLE "chunks" ADD CONSTRAINT "chunks_dataset_id_fkey" FOREIGN KEY ("dataset_id") REFERENCES "datasets"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "analyses" ADD CONSTRAINT "analyses_dataset_id_fkey" FOREIGN KEY ("dataset_id") REFERENCES "datasets"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "results" ADD CONSTRAINT "results_analysis_id_fkey" FOREIGN KEY ("analysis_id") REFERENCES "analyses"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "corpus_results" ADD CONSTRAINT "corpus_results_dataset_id_fkey" FOREIGN KEY ("dataset_id") REFERENCES "corpus_datasets"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- The chunks are gzipped already, so Postgres need not try to compress them.
ALTER TABLE "chunks" ALTER COLUMN "gzipped" SET STORAGE EXTERNAL;
