import { createReadStream } from 'node:fs'
import { errorCode, errorMessage } from '@/lib/cli/launch-error'
import { checkFileSize, MOST_FILE_BYTES } from '@/lib/engine/import/imported-plan'
import { refuse } from '@/lib/engine/refusal'

const READ_FAILURES: Record<string, string> = {
  ENOENT: 'There is no such file. Check the path.',
  EISDIR: 'That is a folder. Give the plan’s Markdown file inside it.',
  EACCES: 'You may not read this file. Check its permissions.',
}

/** Stops reading at the limit, so that a huge file or an endless pipe is refused at once. */
export async function readBytes(file: string): Promise<Uint8Array> {
  const stream: AsyncIterable<Buffer> = file === '-' ? process.stdin : createReadStream(file)
  const chunks: Buffer[] = []
  let size = 0
  try {
    for await (const chunk of stream) {
      chunks.push(chunk)
      size += chunk.length
      if (size > MOST_FILE_BYTES) break
    }
  } catch (error) {
    refuse('not_found', READ_FAILURES[errorCode(error) ?? ''] ?? `It cannot be read: ${errorMessage(error)}`)
  }
  checkFileSize(size)
  return Buffer.concat(chunks)
}

/** A plan's text must not move the cursor or recolour the terminal. */
export function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, ' ')
}
