import { takeFile, takeRecords } from '@/lib/model/checks';
import { Predictions, type Remarks, type RowPrediction } from '@/lib/model/predict';
import { ruleOf, withWish, type Rule, type Wish } from '@/lib/model/rule';
import type { Measured } from '@/lib/model/scoring';
import type { Model, ModelSummary } from '@/lib/model/types';
import { pathOf, sourceOf, type Rows } from './input';
import { writeModel } from './model-files';

/** A model as the library hands it over. */
export class TrainedModel {
  readonly #model: Model;
  /** What it is, what it was trained on and what it promises. */
  readonly summary: ModelSummary;
  /** Its cut-off, and the class that this is for. */
  readonly rule: Rule;

  /** @internal */
  constructor(model: Model) {
    this.#model = model;
    this.summary = model.summary;
    this.rule = ruleOf(model.summary);
  }

  async #over(rows: Rows): Promise<Predictions> {
    const { intake } = this.#model;
    return new Predictions(
      this.#model,
      await (Array.isArray(rows) ? takeRecords(intake, rows) : takeFile(intake, sourceOf(rows))),
    );
  }

  /** One answer for each row. */
  async predict(rows: Rows): Promise<RowPrediction[]> {
    return (await this.#over(rows)).all();
  }

  /** Those answers, with the warnings about whole columns and, where the rows have labels, their scores. */
  async predictWithRemarks(rows: Rows): Promise<Remarks & { predictions: RowPrediction[] }> {
    const pass = await this.#over(rows);
    const predictions = await pass.all();
    return { ...pass.remarks(), predictions };
  }

  /** Scores labelled rows beside the promise. */
  async evaluate(rows: Rows): Promise<Measured & Pick<Remarks, 'rule' | 'notices'>> {
    return (await this.#over(rows)).evaluate();
  }

  /** The same model with another cut-off. */
  withCutOff(wish: Wish): TrainedModel {
    return new TrainedModel(withWish(this.#model, wish));
  }

  save(file: string | URL): Promise<void> {
    return writeModel(pathOf(file), this.#model);
  }
}
