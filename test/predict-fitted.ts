// A process that has fitted nothing: it reads packed models and frames, and writes their packed predictions.
import { buffer } from 'node:stream/consumers';
import { pack, unpack } from '@/lib/core/plain-data';
import { predictFitted } from '@/lib/evaluation/fitting';

const cases = unpack(await buffer(process.stdin));
process.stdout.write(pack(cases.map(({ fitted, frame }) => predictFitted(fitted, frame))));
