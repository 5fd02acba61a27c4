import { expect, test } from 'vitest'
import { riskOf } from './file-risk'

const CALM = { direct: 9, transitive: 49, churn: 19, highChurn: 20, lacksTest: false }

test.each([
  [{}, 'LOW', []],
  [{ direct: 1, transitive: 400 }, 'LOW', []],
  [{ direct: 10 }, 'MEDIUM', ['Imported by 10 files']],
  [{ churn: 20 }, 'MEDIUM', ['Changes often: 20 commits']],
  [{ transitive: 50, lacksTest: true }, 'HIGH', ['Imported by 9 files', 'No test of its own']],
])('%j is %s', (facts, level, reasons) => {
  expect(riskOf({ ...CALM, ...facts })).toEqual({ level, reasons })
})
