import { expect, test } from 'vitest';
import { bytesSource } from '@/lib/read/source';
import { readImport } from './imports';

const known = [
  { id: 'iris', title: 'Iris plants' },
  { id: '1', title: 'March.csv' },
  { id: '2', title: 'twice.csv' },
  { id: '3', title: 'twice.csv' },
];
const read = (text) => readImport(bytesSource('TabNet.csv', Buffer.from(text)), known);
const none = { balancedAccuracy: null, macroF1: null, auc: null, seconds: null };

test.each([
  'dataset,algorithm,accuracy\niris,TabNet,0.95\n1,TabNet,0.5\n2,,\n',
  '\ufeffDataset;Accuracy\r\niris plants;0,95\r\nmarch;0,5\r\n',
  'dataset\taccuracy (%)\nIRIS\t95\nMarch.csv\t50.0\n',
  'dataset,algorithm,accuracy,AUC\niris,TabNet,95 %,NA\n1,tabnet,50%,\n',
])('reads scores as people save them: %j', async (text) => {
  expect(await read(text)).toEqual([
    {
      name: 'TabNet',
      scores: [
        { corpusId: 'iris', accuracy: 0.95, ...none },
        { corpusId: '1', accuracy: 0.5, ...none },
      ],
    },
  ]);
});

test.each([
  ['name,accuracy\niris,0.9', 'needs a column "dataset"'],
  ['dataset,accuracy\nirsi,0.9\n1,0.8', 'no dataset called "irsi"'],
  ['dataset,accuracy\ntwice,0.9', '2 datasets are called "twice"'],
  ['dataset,accuracy\niris,0.9\nIris plants,0.8', 'two rows for "Iris plants"'],
  ['dataset,accuracy\niris,-0.1', 'not a number from 0 up'],
  ['dataset,accuracy\niris,0.9\n1,1.2\n2,0.3', '"1.2". Give all'],
  ['dataset,accuracy\niris,90\n1,0.8\n2,70', '"0.8". Give all'],
  ['dataset,accuracy\niris,120', '"120". Give all'],
  ['dataset,algorithm,accuracy\niris,,0.9', 'needs a name'],
  ['dataset,accuracy,seconds\niris,,3', 'holds no score'],
])('refuses %j', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});
