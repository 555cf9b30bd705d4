/** How every model's file begins. */
export const MODEL_SIGNATURE = 'WhichFit model';
