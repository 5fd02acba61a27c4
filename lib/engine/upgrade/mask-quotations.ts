import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'
import { maskLines, maskSecrets } from '@/lib/text/secrets'

/** Fields that Groundplan fills with a repository's words. What people typed is theirs, and stays. */
const QUOTING = ['evidence', 'excerpt', 'subject']

function maskQuotedLines(record: Record<string, unknown>, path: string): void {
  const { lines } = record
  if (!Array.isArray(lines) || !lines.every((line) => typeof line === 'string')) return
  const masked = maskLines(path, lines)
  if (masked.every((line, at) => line === lines[at])) return
  record.lines = masked
  // The old hash would let a guess at the secret be tried.
  if ('hash' in record) record.hash = bytesToHex(sha256(utf8ToBytes(masked.join('\n'))))
  if ('highlights' in record) record.highlights = []
}

/** Masks, in place, the secrets that 0.1.0 stored in its citations and excerpts, wherever in a value they stand. */
export function maskQuotations<Value>(value: Value, pathAbove = ''): Value {
  if (typeof value !== 'object' || value === null) return value
  const record = value as Record<string, unknown>
  const path = typeof record.path === 'string' ? record.path : pathAbove
  maskQuotedLines(record, path)
  for (const [key, field] of Object.entries(record)) {
    if (typeof field !== 'string') maskQuotations(field, path)
    else if (key === 'excerpt') record[key] = maskLines(path, field.split('\n')).join('\n')
    else if (QUOTING.includes(key) || (key === 'summary' && 'citation' in record)) record[key] = maskSecrets(field)
  }
  return value
}
