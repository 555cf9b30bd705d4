import { expect, test } from 'vitest';
import { wordsIn } from './words';

test.each([
  ['Don’t BUY: 2 broke!', ["don't", 'buy', '2', 'broke', '!']],
  ['Größe ｏｋ 👍', ['größe', 'ok', '👍']],
  ['यह किताब अच्छी है', ['यह', 'किताब', 'अच्छी', 'है']],
  ['质量很好，非常喜欢', expect.arrayContaining(['质量', '非常', '喜欢'])],
  ['สินค้าดีมาก', expect.arrayContaining(['สินค้า'])],
  [' … ', []],
])('splits %s', (text, words) => expect(wordsIn(text)).toEqual(words));
