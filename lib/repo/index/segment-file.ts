import { readFile, rename, rm, writeFile } from 'node:fs/promises'
import { crc32 } from 'node:zlib'
import type { Segment } from './segment'

// A file is a checksum, the length of each array, the arrays in this order, then keys and summaries as JSON.
const ARRAYS = ['firstChunks', 'chunkLengths', 'chunkLines', 'terms', 'firstPostings', 'postings'] as const
const WORD = Uint32Array.BYTES_PER_ELEMENT
const HEADER_BYTES = WORD * (1 + ARRAYS.length)

/** Readers see the whole file or none of it. */
export async function writeSegment(path: string, segment: Segment<unknown>): Promise<void> {
  const arrays = [Uint32Array.from(ARRAYS, (name) => segment[name].length), ...ARRAYS.map((name) => segment[name])]
  const sections = [
    ...arrays.map(({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength)),
    Buffer.from(JSON.stringify([segment.keys, segment.summaries])),
  ].filter(({ length }) => length > 0)
  const checksum = Buffer.alloc(WORD)
  checksum.writeUInt32LE(sections.reduce((sum, section) => crc32(section, sum), 0))
  const partial = `${path}.partial`
  try {
    await writeFile(partial, [checksum, ...sections])
    await rename(partial, path)
  } finally {
    await rm(partial, { force: true })
  }
}

/** Null if the file is damaged. */
export async function readSegment<Summary>(path: string): Promise<Segment<Summary> | null> {
  const read = await readFile(path)
  if (read.length < HEADER_BYTES || read.readUInt32LE(0) !== crc32(read.subarray(WORD))) return null
  const bytes = read.byteOffset % WORD === 0 ? read : Buffer.from(new Uint8Array(read).buffer)
  const lengths = new Uint32Array(bytes.buffer, bytes.byteOffset + WORD, ARRAYS.length)
  let offset = HEADER_BYTES
  const arrays = Object.fromEntries(
    ARRAYS.map((name, index) => {
      const array = new Uint32Array(bytes.buffer, bytes.byteOffset + offset, lengths[index])
      offset += array.byteLength
      return [name, array]
    }),
  ) as Record<(typeof ARRAYS)[number], Uint32Array>
  const [keys, summaries] = JSON.parse(bytes.toString('utf8', offset)) as [string[], Summary[]]
  return { keys, summaries, ...arrays }
}
