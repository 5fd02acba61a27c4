import { refuse } from '@/lib/engine/refusal'

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le'
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be'
  return 'utf-8'
}

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes)
  try {
    return new TextDecoder(encoding, { fatal: encoding === 'utf-8' }).decode(bytes)
  } catch {
    // Unless it streams, Node 20 reads Windows-1252 as Latin-1.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true })
  }
}

/** A file's text, saved as UTF-8, UTF-16 or Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const text = decode(bytes)
  if (text.includes('\0')) refuse('invalid', 'This is not a text file. Give the plan’s Markdown file.')
  return text
}
