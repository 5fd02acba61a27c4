import fc from 'fast-check'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { decode } from './decode'

const CODE = 'export function total(order) {\n  return order.lines.reduce((sum, line) => sum + line.price, 0)\n}\n'

test.each([
  ['shift_jis', '注文の合計を計算する'],
  ['euc-jp', '注文の合計を計算する'],
  ['gbk', '计算订单的总金额'],
  ['big5', '計算訂單的總金額'],
  ['euc-kr', '주문 합계를 계산한다'],
  ['cp1250', 'Oblicz łączną kwotę zamówienia'],
  ['cp1251', 'Считает сумму заказа'],
  ['koi8-r', 'Считает сумму заказа'],
  ['cp1252', 'The customer’s “total” – in €'],
  ['cp1253', 'Υπολογίζει το σύνολο'],
  ['cp1254', 'Sipariş toplamını hesaplar'],
  ['utf-16', '注文の合計'],
  ['utf-16le', 'größe'],
  ['utf-16be', 'größe'],
  ['utf-32', 'größe'],
])('one comment in %s reads right, however much code surrounds it', (encoding, comment) => {
  for (const code of [CODE, CODE.repeat(3000)]) {
    const text = `${code}// ${comment}\n${code}`
    expect(decode(iconv.encode(text, encoding))?.text === text).toBe(true)
  }
})

test('valid UTF-8 is never misread, even where it starts like an image or declares another encoding', () => {
  const starts = ['', 'BM', 'MZ', 'ID3', '%PDF-', '\x1b$B', '~{', '+ADw-', '\b\b\b', '# coding: cp1251 ']
  const unit = fc.oneof(fc.constantFrom('\n', ' ', 'a'), fc.string({ unit: 'binary', maxLength: 1 }))
  fc.assert(
    fc.property(fc.constantFrom(...starts), fc.string({ unit }), (start, rest) => {
      const text = start + rest.replace(/[\0\uFEFF]/g, '')
      expect(decode(Buffer.from(text))?.text).toBe(text)
      expect(decode(Buffer.from(`\uFEFF${text}`))?.text).toBe(text)
    }),
    { seed: 13, numRuns: 500 },
  )
})

test('a binary is no text', () => {
  expect(decode(Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'))).toBeNull()
  expect(decode(Buffer.from('a\0\0\0\x01\x02\xff\xfe\0rest', 'latin1'))).toBeNull()
})
