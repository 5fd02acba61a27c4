import iconv from 'iconv-lite'
import { chardet } from 'jschardet'

/** What editors save in. The detector knows many more, and each would be another way to be wrong. */
const ENCODINGS = [
  ...['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32'],
  ...['cp932', 'euc-jp', 'gb18030', 'big5', 'cp949', 'cp874', 'koi8-r'],
  ...['cp1250', 'cp1251', 'cp1252', 'cp1253', 'cp1254', 'cp1255', 'cp1256', 'cp1257'],
]
/** These read alike in every encoding. In source code they would drown the few lines that tell, and cost time. */
const ASCII_LINES = /(?<![^\n])[^\0\x80-\xff]+(?![^\n])/g
const BINARY_PROBE_LENGTH = 8000

export interface Decoded {
  /** Without a byte order mark. */
  text: string
  encoding: string
}

/** The one place where a file's bytes become text. Null for a binary, which by git's rule has a NUL near its start. */
export function decode(bytes: Uint8Array): Decoded | null {
  const telling = iconv.encode(iconv.decode(bytes, 'latin1').replace(ASCII_LINES, ''), 'latin1')
  const encoding = chardet.detect(telling, { includeEncodings: ENCODINGS }).encoding ?? 'utf-8'
  const text = iconv.decode(bytes, encoding.replace(/-sig$/i, ''))
  return text.slice(0, BINARY_PROBE_LENGTH).includes('\0') ? null : { text, encoding }
}
