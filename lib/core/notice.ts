/** A decision made for the user, or a reason to read the results with care. */
export interface Notice {
  code: string;
  message: string;
  /** A warning bears on how far the scores can be trusted. */
  level: 'info' | 'warning';
  columns?: string[];
  /** The analysis options that change it, such as `skipRows`. Each interface words them its own way. */
  options?: string[];
}
