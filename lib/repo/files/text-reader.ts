import { readBlobs } from '@/lib/repo/git/read-blobs'
import { decode } from '@/lib/text/decode'
import { maskSecrets } from '@/lib/text/secrets'

/** Null for a missing or binary blob. */
type Text = string | null

/** Each is at most a megabyte. One check reads a planned file several times. */
const KEPT_TEXTS = 48

/**
 * Reads blobs as text, with secrets masked. Starting git costs more than reading a file, so all that are asked for
 * together are read by one process, and the latest are kept.
 */
export function textReader(gitDir: string): (blob: string) => Promise<Text> {
  const kept = new Map<string, Promise<Text>>()
  let batch: { blobs: string[]; texts: Promise<Map<string, Text>> } | undefined

  async function readBatch(blobs: string[]): Promise<Map<string, Text>> {
    await new Promise((resolve) => setImmediate(resolve))
    batch = undefined
    const texts = new Map<string, Text>()
    try {
      for await (const { id, content } of readBlobs(gitDir, blobs)) {
        const decoded = content && decode(content)
        texts.set(id, decoded && maskSecrets(decoded.text))
      }
      return texts
    } catch (error) {
      for (const blob of blobs) kept.delete(blob)
      throw error
    }
  }

  function ask(blob: string): Promise<Text> {
    const blobs = batch?.blobs ?? []
    batch ??= { blobs, texts: readBatch(blobs) }
    blobs.push(blob)
    return batch.texts.then((texts) => texts.get(blob) ?? null)
  }

  return (blob) => {
    const text = kept.get(blob) ?? ask(blob)
    kept.delete(blob)
    kept.set(blob, text)
    const [oldest = ''] = kept.keys()
    if (kept.size > KEPT_TEXTS) kept.delete(oldest)
    return text
  }
}
