-- CreateTable
CREATE TABLE "corpus_entries" (
    "analysis_id" UUID NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "record" TEXT,
    "version" TEXT,
    "revisions" TEXT NOT NULL DEFAULT '',
    "error" TEXT,

    CONSTRAINT "corpus_entries_pkey" PRIMARY KEY ("analysis_id")
);

-- CreateTable
CREATE TABLE "corpus_imports" (
    "id" UUID NOT NULL,
    "owner_id" TEXT,
    "name" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "corpus_imports_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "imported_scores" (
    "import_id" UUID NOT NULL,
    "corpus_id" TEXT NOT NULL,
    "entry_id" UUID,
    "accuracy" DOUBLE PRECISION,
    "balanced_accuracy" DOUBLE PRECISION,
    "macro_f1" DOUBLE PRECISION,
    "auc" DOUBLE PRECISION,
    "seconds" DOUBLE PRECISION,

    CONSTRAINT "imported_scores_pkey" PRIMARY KEY ("import_id","corpus_id")
);

-- CreateTable
CREATE TABLE "corpus_studies" (
    "id" TEXT NOT NULL,
    "owner_id" TEXT,
    "version" TEXT NOT NULL,
    "outcome" TEXT,

    CONSTRAINT "corpus_studies_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "imported_scores_entry_id_idx" ON "imported_scores"("entry_id");

-- AddForeignKey
ALTER TABLE "corpus_entries" ADD CONSTRAINT "corpus_entries_analysis_id_fkey" FOREIGN KEY ("analysis_id") REFERENCES "analyses"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "imported_scores" ADD CONSTRAINT "imported_scores_import_id_fkey" FOREIGN KEY ("import_id") REFERENCES "corpus_imports"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "imported_scores" ADD CONSTRAINT "imported_scores_entry_id_fkey" FOREIGN KEY ("entry_id") REFERENCES "corpus_entries"("analysis_id") ON DELETE CASCADE ON UPDATE CASCADE;
