import iconv from 'iconv-lite'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { cite } from '@/lib/repo/citations/cite'
import { HistoryReader } from '@/lib/repo/citations/history-reader'
import { sortCitation } from '@/lib/repo/citations/sort-citation'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { fileContent } from '@/lib/server/repositories/browse'
import { auditImport } from './audit/audit-import'

const COMMENTS = {
  gbk: '计算订单的总金额',
  big5: '列印客戶的發票與收據',
  'euc-kr': '주문 합계를 계산한다',
  cp1250: 'Oblicz łączną kwotę zamówienia',
  cp1251: 'Считает сумму заказа',
  shift_jis: 'クーポンの期限を確認する',
}
const mailer = (port) =>
  `export function sendMail() {\n  return connect({ port: ${port}, password: 'hunter22hunter' })\n}\n`

let repository, snapshot

beforeAll(async () => {
  const encoded = Object.entries(COMMENTS).map(([encoding, comment]) => [
    `src/${encoding}.ts`,
    iconv.encode(`${'export const sum = (a, b) => a + b\n'.repeat(100)}// ${comment}\n`, encoding),
  ])
  repository = await makeRepository({
    ...Object.fromEntries(encoded),
    '.env': 'MAIL_HOST=wombat.internal\n',
    'src/mailer.ts': mailer(25),
  })
  snapshot = await openSnapshot({
    gitDir: repository.dir,
    indexDir: repository.indexDir,
    commit: await repository.head(),
  })
})
afterAll(() => repository.dispose())

test.each(Object.entries(COMMENTS))('a file in %s is found by its words, and shown', async (encoding, comment) => {
  const path = `src/${encoding}.ts`
  expect(snapshot.locate(comment).files[0].path).toBe(path)
  expect((await fileContent(repository.dir, snapshot.commit, path)).lines.at(-1)).toBe(`// ${comment}`)
})

test('a file of secrets is listed, but not searched, read, shown or imported', async () => {
  const at = { gitDir: repository.dir, commit: snapshot.commit }
  expect(snapshot.file('.env').searchable).toBe(false)
  expect(await snapshot.passage('.env', 'wombat')).toBeNull()
  expect(await fileContent(at.gitDir, at.commit, '.env')).toEqual({ kind: 'secret' })
  expect((await auditImport({ ...at, name: '.env', text: null })).refusal.message).toContain('may hold secrets')
})

test('a secret in code is masked in the file, its excerpt and the diff of its citation', async () => {
  const path = 'src/mailer.ts'
  const masked = (port) => `  return connect({ port: ${port}, password: '[secret]' })`
  const { startLine, lines } = await snapshot.passage(path, 'send mail')
  expect(lines).toContain(masked(25))
  expect((await fileContent(repository.dir, snapshot.commit, path)).lines[1]).toBe(masked(25))

  const citation = cite({ commit: snapshot.commit, path, startLine, lines })
  const at = async (text) =>
    sortCitation(new HistoryReader(repository.dir), citation, await repository.commit({ [path]: text }), () => false)
  expect((await at(`${mailer(25)}\nexport const other = 1\n`)).state).toBe('unchanged')
  expect((await at(mailer(587))).now.lines).toContain(masked(587))
})
