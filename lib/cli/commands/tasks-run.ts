import { createReadStream } from 'node:fs'
import { errorCode, errorMessage } from '@/lib/cli/launch-error'
import { countOf, listOf } from '@/lib/engine/assessment/wording'
import { checkFileSize, MOST_FILE_BYTES } from '@/lib/engine/import/imported-plan'
import { refuse, Refused } from '@/lib/engine/refusal'
import { decodeText } from '@/lib/formats/decode-text'
import type { Manifest } from '@/lib/formats/manifest'
import { slicePlanFile } from '@/lib/formats/slice-plan-file'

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

function taskTable({ 'plan-id': key, tasks }: Manifest): string {
  const label = (id: string): string => id.slice(key.length + 1)
  const rows = [
    ['Task', 'Unit', 'Priority', 'After', 'Criterion and test'],
    ...tasks.flatMap((task) => [
      [
        label(task.id),
        task.unit ?? '-',
        task.priority,
        listOf(task.dependencies.map(label)) || '-',
        task.acceptance_criterion?.replaceAll('\n', ' ') ?? '-',
      ],
      ['', '', '', '', `  ${task.test ?? '-'}`],
    ]),
  ]
  const widths = [0, 1, 2, 3].map((column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)))
  const lines = rows.map((row) => row.map((text, column) => text.padEnd(widths[column] ?? 0)).join('  '))
  return printable([`Plan ${key}: ${countOf(tasks.length, 'task')}`, '', ...lines].join('\n'))
}

export async function runTasks(
  file: string,
  asJson: boolean,
): Promise<{ stdout: string; stderr: string; exitCode: number }> {
  try {
    const { manifest, warnings } = slicePlanFile(decodeText(await readBytes(file)))
    return {
      stdout: `${asJson ? JSON.stringify(manifest, null, 2) : taskTable(manifest)}\n`,
      stderr: printable(warnings.map((warning) => `Warning: ${warning}\n`).join('')),
      exitCode: 0,
    }
  } catch (error) {
    if (!(error instanceof Refused)) throw error
    return {
      stdout: '',
      stderr: printable(`${file === '-' ? 'Standard input' : file}: ${error.message}\n`),
      exitCode: 1,
    }
  }
}
