/** A meta-feature as it is explained to users. */
export interface MeasureInfo {
  id: string;
  name: string;
  explanation: string;
  source: string;
  paper: 'smith' | 'uddin' | 'both';
  kind: 'size' | 'statistical' | 'information' | 'encoded';
}

export type MetaFeatures = Record<string, number | null>;

export interface Measurement {
  /** Every measure of the registry. */
  metaFeatures: MetaFeatures;
  /** Why a value is null, or which sample it was taken on. */
  metaFeatureNotes: Record<string, string>;
}
