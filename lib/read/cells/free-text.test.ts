import { expect, test } from 'vitest';
import { nominal } from '@/test/tables';
import { reviews } from '@/test/texts';
import { isFreeText } from './category-column';

test.each([
  ['Chinese', ['我们', '今天', '这个', '东西', '已经', '收到'], ''],
  ['Thai', ['สินค้า', 'ดี', 'มาก', 'ราคา', 'ส่ง', 'เร็ว'], ''],
  ['Hindi', ['किताबें', 'अच्छी', 'है', 'नहीं', 'था', 'मेरा'], ' '],
])('sentences in %s are text, and its single words are labels', (_, filler, space) => {
  const { texts } = reviews({ rows: 60, signal: 0, filler, space });
  expect(isFreeText(nominal('x', texts))).toBe(true);
  expect(
    isFreeText(
      nominal(
        'x',
        texts.map((_, row) => filler[row % 6]),
      ),
    ),
  ).toBe(false);
});
