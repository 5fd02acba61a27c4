import fc from 'fast-check'
import { expect, test } from 'vitest'
import { snippetOf } from '@/lib/engine/search/snippet'
import { typedWords, writtenWords } from './search-words'

function finds(typed: string, text: string) {
  const written = [...writtenWords(text)]
  return typedWords(typed).every((prefix) => written.some(({ word }) => word.startsWith(prefix)))
}
const marked = (text: string, typed: string) =>
  snippetOf(text, typedWords(typed))
    .map((piece) => (piece.isMatch ? `[${piece.text}]` : piece.text))
    .join('')

test.each([
  ['EXPO', 'Queued exports'],
  ['queue', 'readExportQueue()'],
  ['server', 'HTTPServer'],
  ['export/step1.ts', 'src/export/step1.ts'],
  ['config.py', 'See `src/flask/config.py`.'],
  ['flask/Config.p', 'src/flask/config.py'],
  ['from_file', 'app.config.from_file(path)'],
  ['config.from_file', 'app.config.from_file(path)'],
  ['init.py', 'flask/__init__.py'],
  ['rules.ts', 'roundingRules.ts'],
  ['file', 'from_file'],
  ['resume', 'Résumé'],
  ['strasse', 'Straße'],
  ['istanbul', 'İstanbul'],
  ['ΟΔΟΣ', 'οδόσημο'],
  ['экспорт', 'Экспорта'],
  ['كتب', 'كَتَبَ'],
  ['निर्या', 'निर्यात'],
  ['导出', '支持导出发票'],
  ['票', '支持导出发票'],
  ['csv', '请导出CSV文件'],
  ['ｴｸｽ', 'データをエクスポートする'],
  ['보내기', '내보내기를'],
  ['ส่งออก', 'การส่งออกข้อมูล'],
  ['2027-01-04-001-t01', '2027-01-04-001-T01'],
  ['2027-01-', '2027-01-04-001'],
  ['001', '2027-01-04-001'],
])('%s finds %s', (typed, text) => expect(finds(typed, text)).toBe(true))

test.each([
  ['port', 'exports'],
  ['config.py', 'Configure the app in app.py'],
  ['config.py', 'configure.py and config.toml'],
  ['from_file', 'Read it from a file, as from_pyfile does'],
  ['2027-04-01-001', '2027-01-04-001'],
  ['出导', '支持导出发票'],
  ['かき', 'がき'],
])('%s does not find %s', (typed, text) => expect(finds(typed, text)).toBe(false))

test('a snippet starts near the first match, on its line, and marks each', () => {
  expect(marked('First line\nsrc/queue.ts reads the Queue', 'queue')).toBe('src/[queue].ts reads the [Queue]')
  expect(marked(`${'word '.repeat(40)}needle`, 'need')).toBe('…word word word word [needle]')
  expect(marked('src/a.ts\nIt is kept', 'src')).toBe('[src]/a.ts · It is kept')
  expect(marked('Configure it in config.py', 'config.py')).toBe('Configure it in [config.py]')
  expect(marked('支持导出发票', '导出发')).toBe('支持[导出发]票')
})

test('any text finds itself, and its snippet is short and taken from it', () => {
  const unit = fc.constantFrom(...'aBé1-/._ \n导ーกั😀'.normalize('NFD'))
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 400, size: 'max' }), (text) => {
      expect(finds(text, text)).toBe(true)
      const shown = marked(text, 'b 导').replace(/[[\]…\uFFFD]/g, '')
      expect(shown.replaceAll(' · ', ' ').length).toBeLessThan(170)
      expect(text.replace(/\s+/g, ' ')).toContain(shown.replaceAll(' · ', ' '))
    }),
    { seed: 1, numRuns: 200 },
  )
})
