import { expect, it } from 'vitest'
import { inferIntent } from '@/lib/engine/units/infer-intent'
import { pathFacts } from './path-facts'

const PATHS = ['src/export/queue.ts', 'src/export/queue.test.ts', 'src/routes.ts', 'docs/My notes.md', 'i18n/en.json']
const OTHER_UNITS = [{ files: [{ path: 'src/export/store.ts', intent: 'create' as const }] }]

it.each([
  ['src/routes.ts', 'modify', null],
  ['docs/My notes.md', 'modify', null],
  ['src/export/', 'modify', null],
  ['src/**/*.ts', 'modify', null],
  ['src/export/store.ts', 'modify', null],
  ['src/export/queue.test.ts', 'test', null],
  ['tests/test_mail.py', 'test', null],
  ['src/export/mail.ts', 'create', null],
  ['src/export/queue.css', 'create', null],
  ['src/mail/queue.ts', 'create', null],
  ['i18n/es.json', 'create', null],
  ['src/export/qeue.ts', 'modify', 'src/export/queue.ts'],
  ['src/exprot/queue.ts', 'modify', 'src/export/queue.ts'],
  ['src/Routes.ts', 'modify', 'src/routes.ts'],
  ['src/routes.js', 'modify', 'src/routes.ts'],
  ['queue.ts', 'modify', 'src/export/queue.ts'],
  ['/home/ada/shop/src/routes.ts', 'modify', 'src/routes.ts'],
  ['src/export/queue.tset.ts', 'modify', 'src/export/queue.test.ts'],
])('%s is to %s', (path, intent, meant) => {
  const [fact] = pathFacts(PATHS, [path])
  expect([inferIntent(fact, OTHER_UNITS), fact.meant]).toEqual([intent, meant])
})
