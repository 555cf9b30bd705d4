/** A bucket of numbers stays open until one class has this many rows in it (Holte, 1993). */
export const SMALLEST_BUCKET = 6;
