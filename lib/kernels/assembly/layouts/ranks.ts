/** A pass of the sort deals a run into at most 2^this buckets. */
export const MOST_BUCKET_BITS = 12;
/** Each pass settles at least 5 of a key's 64 bits. */
export const MOST_PASSES = 13;
