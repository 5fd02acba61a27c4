import { countOf, listOf } from '@/lib/text/wording'
import { Refused } from '@/lib/engine/refusal'
import { planFileText } from '@/lib/formats/plan-file-text'
import type { Manifest } from '@/lib/formats/manifest'
import { slicePlanFile } from '@/lib/formats/slice-plan-file'
import { printable, readBytes } from './plan-file'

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
    const { manifest, warnings } = slicePlanFile(planFileText(await readBytes(file)))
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
